# What `citeaudit stock new` writes. A value that still starts with TODO is refused.
every card: |
  title: TODO the finding, in one sentence
  author: TODO who wrote this card
  family: TODO human, or the maker of the model that wrote it

question: |
  type: question
  scope: TODO what the question covers
  not_asked:
    - TODO what it leaves out
  confirmed_by: TODO the owner who confirms this scope
  # When it is answered, add:
  # links:
  #   answered_by: [a-card]
  # ending:
  #   kind: answer, range or tradeoff
  #   text: where it ends
  #   conditions: [needed for a range]

anchor: |
  type: anchor
  document: TODO the document's title
  url: TODO its address; remove this line if it has none
  page: TODO the page or section
  span: TODO the words, copied exactly
  collected_by: TODO who measured or observed it
  answers_to: TODO whom they answer to
  falls_when: TODO the recomputation or counter-measurement that would end it

measured: |
  type: anchor
  document: numbers.json
  key: pair_pass.latest.all.all
  page: TODO the section of the report
  span: TODO the figure as you publish it
  collected_by: TODO who ran the study
  answers_to: TODO whom they answer to
  # A field, then above, below, at least or at most, then a number such as 0.9 or 90%.
  falls_when: TODO such as ci_low above 0.9

derivation: |
  type: derivation
  links:
    rests_on: [TODO]
  step: TODO how it follows from its parents
  breaking_point: TODO what would make the step fail

tradeoff: |
  type: tradeoff
  benefits:
    author: TODO who wrote this side
    entries:
      - TODO a benefit
  # Someone else adds the other side, without reading this one:
  # costs:
  #   author: who wrote it
  #   has_not_seen_benefits: true
  #   entries: [a cost]
