macros:
  - name: wilson_bound
    description: One end of the Wilson score interval at the var z. Null when n is 0.
    arguments:
      - {name: rate, type: string, description: SQL for the observed rate.}
      - {name: n, type: string, description: "SQL for the sample size, which need not be whole."}
      - {name: sign, type: string, description: "- for the lower end, + for the upper."}
  - name: proportion
    description: The columns k, n, rate, ci_low and ci_high.
    arguments:
      - {name: k, type: string, description: SQL for how many held.}
      - {name: n, type: string, description: SQL for how many were tried.}
  - name: clustered_proportions
    description: A query giving each group's proportion, its effective sample size, and Wilson's interval on that size.
    arguments:
      - {name: clusters, type: any, description: "A relation with k and n, one row for each cluster."}
      - {name: keys, type: "list[string]", description: The columns that name a group.}
  - name: seeded_draw
    description: A number from 0 to 1 that is the same on every machine.
    arguments:
      - {name: seed, type: any, description: The seed.}
      - {name: columns, type: "list[string]", description: SQL for what is drawn.}
  - name: stable_id
    description: An id that depends only on the given columns.
    arguments:
      - {name: prefix, type: string, description: "A letter, so that no spreadsheet reads the id as a number."}
      - {name: columns, type: "list[string]", description: SQL for the parts of the key.}
  - name: claim_text
    description: A sentence without its markers, link targets and Markdown.
    arguments:
      - {name: sentence, type: string, description: SQL for the sentence as written.}
  - name: figure_tokens
    description: The distinct tokens of a text that may be figures. int_figures reads them.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
  - name: has_quote
    description: Whether a text holds a quotation as whole words, whatever the case, spacing and punctuation.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
      - {name: quote, type: string, description: SQL for the quotation.}
  - name: canonical_name
    description: A name without case, punctuation, a leading article or legal suffixes.
    arguments:
      - {name: name, type: string, description: SQL for the name.}
  - name: any_of
    description: A regular expression that matches any of a seed's rows, read when the model is built.
    arguments:
      - {name: seed, type: string, description: The seed's name.}
      - {name: pattern, type: string, description: SQL for one row's pattern.}
      - {name: condition, type: string, description: SQL that chooses the rows.}
  - name: jaccard
    description: The Jaccard index of two lists. Two empty ones give 1.
    arguments:
      - {name: first, type: string, description: SQL for a list.}
      - {name: second, type: string, description: SQL for another.}
  - name: standing_attempts
    description: A query for the one attempt that stands for each answer. A withdrawn answer has none.
    arguments:
      - {name: attempts, type: string, description: The name of a relation with the rows of raw.answers.}
  - name: without_thinking
    description: A model's reply without its think blocks, even one that is never closed.
    arguments:
      - {name: reply, type: string, description: SQL for the reply.}
  - name: json_in_reply
    description: The JSON object in a model's reply, whatever stands around it. Null if there is no valid one.
    arguments:
      - {name: reply, type: string, description: SQL for the reply.}
  - name: total_cost
    description: An aggregate. The sum of the costs, or null if a billed call has none.
    arguments:
      - {name: cost, type: string, description: SQL for a call's cost.}
      - {name: is_billed, type: string, description: SQL for whether it was billed.}
  - name: finding_status
    description: Whether a finding of an attack is no_fault, open, applied or refused.
    arguments:
      - {name: verdict, type: string, description: SQL for the finding's verdict.}
      - {name: resolution, type: string, description: "SQL for the owner's answer to it, or null."}
