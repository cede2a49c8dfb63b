macros:
  - name: both_readings
    description: A page's text with its inline tags joined, and then those lines which read differently with them spaced.
  - name: page_texts
    description: A query for the text in which figures and evidence are sought, for each content_id of a relation.
  - name: plain_characters
    description: A text without unseen characters, and with one kind of space, hyphen and digit.
  - name: with_plain_text
    description: A query for the rows of a relation, with plain characters and decided separators in its column `text`.
  - name: thousands_dot
    description: What stands in for a dot that separates thousands.
  - name: decimal_comma
    description: What stands in for a decimal comma before three digits.
  - name: as_written
    description: A text with its own dots and commas again.
  - name: is_same_currency
    description: Whether two amounts may be in one currency.
  - name: scaled_code_pattern
    description: A regular expression for a currency code with its scale, such as MEUR.
  - name: counted_noun_pattern
    description: A regular expression for a word of seeds/counted_nouns.csv.
  - name: spellings
    description: A regular expression for the rows of a seed of spellings that are written in given ways and have a given shape.
  - name: plain_letters
    description: A text without accents, strokes and ligatures, so that Bjørn is Bjorn.
  - name: plain_separators
    description: One sentence or name, with one spelling for its apostrophes, initials, ampersands, hyphens and spaces.
  - name: stretch_of
    description: The number of the stretch of an answer in which a sentence or figure stands, given its own number.
  - name: nearby_stretches
    description: That stretch and the one on each side, as three rows.
  - name: naming_words
    description: The capitalised words of a text that may name something, in lower case.
