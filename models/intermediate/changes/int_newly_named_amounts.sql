-- The Norway of "300 staff in Norway" is a new name if neither the question nor the other answer has that word.
{{ config(materialized='ephemeral') }}

with names as (
    select later_answer_id, side, place, unnest(names) as word from {{ ref('int_described_amounts') }}
),

other_answers as (
    select
        answer_id as later_answer_id,
        unnest(['before', 'after']) as side,
        unnest([answer_id, previous_answer_id]) as other_answer_id
    from {{ ref('int_successions') }}
    where answer_id in (select later_answer_id from names)
),

known_words as (
    select
        other_answers.later_answer_id,
        other_answers.side,
        unnest(list_distinct({{ word_list("answers.question || ' ' || answers.answer") }})) as word
    from {{ ref('int_answers') }} as answers
    inner join other_answers on answers.answer_id = other_answers.other_answer_id
)

select distinct names.later_answer_id, names.side, names.place
from names
anti join known_words
    on names.later_answer_id = known_words.later_answer_id
    and names.side = known_words.side and names.word = known_words.word
