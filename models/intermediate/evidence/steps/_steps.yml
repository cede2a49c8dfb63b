models:
  - name: step_readings
    description: >-
      The first step of int_readings, into which dbt writes all of these. One row is one reading that is due.

  - name: step_terms
    description: >-
      A claim's words as stems, each with its weight and the keys under which a page may have it. One row is one stem
      of one claim.

  - name: step_claim_numbers
    description: >-
      Figures and small numbers, with the words around them. One row is one number of one claim.

  - name: step_totals
    description: >-
      The weight of a claim's words, and of its words and numbers together. One row is one reading.

  - name: step_sentences
    description: >-
      The pages, cut up. One row is one sentence or line of one page text.

  - name: step_occurrences
    description: >-
      Where the page has a number of the claim, exactly or as the claim rounds it. One row is one number of one
      reading in one sentence.

  - name: step_hits
    description: >-
      Where the page has a word of the claim. One row is one stem of one reading in one sentence.

  - name: step_contexts
    description: >-
      How much of the claim's wording stands near each of its numbers on the page. One row is one row of
      step_occurrences.

  - name: step_evidence
    description: >-
      The sentences that together cover most of the claim. One row is one of up to three sentences of one reading.

  - name: step_meanings
    description: >-
      The seed measure_words as a map from words to their aspect and meaning. It has one row.

  - name: step_rival_sentences
    description: >-
      Where the page would give another number for the claim's. One row is one sentence of one reading.

  - name: step_rival_numbers
    description: >-
      The numbers in those sentences, with what stands around them. One row is one number of the page in one reading.

  - name: step_best_rivals
    description: >-
      The number of the page that is likeliest to be of the same thing, with the rule that says whether it is. One row is
      one number of one reading.

  - name: step_rivals
    description: >-
      Those numbers, set against the claim's. One row is one number of the page and one of the claim, of
      one kind.

  - name: step_number_details
    description: >-
      The status of each number. One row is one number of one reading.

  - name: step_quotation_details
    description: >-
      The status of each quotation. One row is one quotation of one reading.

  - name: step_name_details
    description: >-
      The status of each proper name. One row is one name of one reading.

  - name: step_languages
    description: >-
      Whether the claim and its page are in different languages. One row is one reading of a cited page.

  - name: step_details
    description: >-
      All three kinds of detail, with `differs` kept only where it is safe to say. One row is one detail of one
      reading.

  - name: step_swaps
    description: >-
      A word of the claim, such as a month or a unit, in whose place the best sentence has another. One row is one
      reading that has such a word.

  - name: step_cues
    description: >-
      A negation on one side only, or a word of the opposite sense. One row is one reading that has either.

  - name: step_passages
    description: >-
      The text around the figure that was found, or around the nearest of its kind. One row is one reading that has
      either.
