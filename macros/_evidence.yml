macros:
  - name: sentences_of
    description: A list of a page text's sentences and lines.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
  - name: word_list
    description: A list of a text's words, in lower case.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
  - name: word_key
    description: What of a word is compared.
    arguments:
      - {name: word, type: string, description: SQL for the word.}
  - name: stem_of
    description: A word's key without its English ending.
    arguments:
      - {name: word, type: string, description: SQL for the word.}
  - name: stems_of
    description: A list of the stems of a text's words, without stop words.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
  - name: stop_word_pattern
    description: A regular expression for any stop word, in lower case.
  - name: script_of
    description: The name of the script that a text is in, or null for Latin.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
  - name: on_one_line
    description: A text with each run of white space as one space.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
  - name: number_pattern
    description: A regular expression for a token of the figure check or a small number in words.
  - name: counted_words
    description: What a number counts, from the text after it.
  - name: tokens_in_place
    description: A query for each number token in the column `sentence`, with the text before and after it.
    arguments:
      - {name: sentences, type: string, description: A relation.}
  - name: round_step
    description: The step in which a number seems to be rounded, such as 50 for 750. It limits how far "about" reaches.
    arguments:
      - {name: value, type: string, description: A number.}
  - name: with_values
    description: A query that adds the kind and value of the numbers in the column `token`.
    arguments:
      - {name: tokens, type: string, description: A relation.}
  - name: surroundings_of
    description: The columns for a number's hedge and its neighbouring words.
    arguments:
      - {name: number, type: string, description: A relation with the columns of tokens_in_place.}
  - name: month_pattern
    description: A regular expression for a month's name, in lower case.
  - name: subject_of
    description: The columns that say what a number is the number of, such as its owner and its measure.
    arguments:
      - {name: number, type: string, description: A relation with the columns of tokens_in_place.}
  - name: other_subject_of
    description: The columns that say why two numbers are plainly of different things.
    arguments:
      - {name: claimed, type: string, description: A relation with the columns of subject_of.}
      - {name: on_page, type: string, description: A relation with the columns of subject_of.}
  - name: is_same_kind
    description: Whether two numbers of one value are the same figure.
    arguments:
      - {name: sought, type: string, description: A relation.}
      - {name: on_page, type: string, description: A relation.}
  - name: quotable
    description: A text as its words alone, with a space at each end, for comparing quotations.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
      - {name: symbols, type: string, description: Characters that count as words.}
      - {name: signs, type: string, description: Characters that count as letters.}
