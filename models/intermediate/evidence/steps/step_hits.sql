{{ config(materialized='ephemeral') }}

with sought as (
    select
        readings.reading_id,
        readings.content_id,
        terms.term,
        terms.weight,
        terms.is_plain,
        unnest(terms.keys) as key
    from {{ ref('step_readings') }} as readings
    inner join {{ ref('step_terms') }} as terms on readings.claim = terms.claim
),

near_numbers as (
    select distinct content_id, unnest(range(place - 3, place + 4)) as place from {{ ref('step_occurrences') }}
),

-- A page that is not the cited one is read only around the claim's figures.
read as (
    select sentences.*, near_numbers.place is not null as is_near_number
    from {{ ref('step_sentences') }} as sentences
    left join near_numbers on sentences.content_id = near_numbers.content_id and sentences.place = near_numbers.place
    where is_near_number or sentences.content_id in (select content_id from {{ ref('step_readings') }} where is_cited)
),

words as (
    select content_id, place, is_near_number, unnest({{ word_list('sentence') }}) as word from read
),

keyed as (
    select
        words.content_id,
        words.place,
        words.is_near_number,
        list_sort(list_distinct(list({{ word_key('words.word') }}))) as keys
    from words
    semi join sought on words.content_id = sought.content_id and {{ word_key('words.word') }} = sought.key
    group by words.content_id, words.place, words.is_near_number
),

-- Of sentences with just the same words, such as the rows of a table, the first 20 are enough.
kept as (
    select content_id, keys, unnest(list_sort(list(place))[:20]) as place from keyed
    where not is_near_number
    group by content_id, keys
    union all
    select content_id, keys, place from keyed
    where is_near_number
)

select distinct
    sought.reading_id,
    found.place,
    sought.term,
    sought.weight,
    sought.is_plain
from (select content_id, place, unnest(keys) as key from kept) as found
inner join sought on found.content_id = sought.content_id and found.key = sought.key
