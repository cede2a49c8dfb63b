with sentences as (
    select * from {{ ref('int_sentences') }}
    where is_claim
),

stop_words as (
    select coalesce(list(lower(word)), []) as words from {{ ref('stop_words') }}
)

select
    sentences.claim_id,
    sentences.answer_id,
    sentences.sentence_number,
    sentences.claim,
    {{ figure_tokens('sentences.claim') }} as tokens,
    list_sort(list_filter(
        list_distinct({{ words_of('sentences.claim') }}), lambda word: not list_contains(stop_words.words, word)
    )) as terms
from sentences
cross join stop_words
