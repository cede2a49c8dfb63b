with sentences as (
    select * from {{ ref('int_sentences') }}
    where is_claim
)

select
    sentences.claim_id,
    sentences.answer_id,
    sentences.sentence_number,
    sentences.claim,
    {{ figure_tokens('sentences.claim') }} as tokens,
    list_sort(list_filter(
        list_distinct({{ words_of('sentences.claim') }}), lambda word: not list_contains(word_lists.stop_words, word)
    )) as terms
from sentences
cross join {{ ref('int_word_lists') }} as word_lists
