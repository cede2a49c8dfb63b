{{ config(materialized='ephemeral') }}

-- A reading's hits must not depend on which other claims are read with it, since its result is cached.
with sought as (
    select
        readings.reading_id,
        readings.content_id,
        readings.is_cited,
        terms.term,
        terms.weight,
        terms.is_plain,
        unnest(terms.keys) as key
    from {{ ref('step_readings') }} as readings
    inner join {{ ref('step_terms') }} as terms on readings.claim = terms.claim
),

near_numbers as (
    select distinct
        reading_id,
        content_id,
        unnest(range(place - 3, place + 4)) as place
    from {{ ref('step_occurrences') }}
),

near as (
    select distinct content_id, place from near_numbers
),

-- A page that is not the cited one is read only around the claim's figures.
words as (
    select
        sentences.content_id,
        sentences.place,
        unnest({{ word_list('sentences.sentence') }}) as word
    from {{ ref('step_sentences') }} as sentences
    left join near on sentences.content_id = near.content_id and sentences.place = near.place
    where near.place is not null or sentences.content_id in (select content_id from sought where is_cited)
),

keyed as (
    select
        words.content_id,
        words.place,
        list_sort(list_distinct(list({{ word_key('words.word') }}))) as keys
    from words
    semi join sought on words.content_id = sought.content_id and {{ word_key('words.word') }} = sought.key
    group by words.content_id, words.place
),

-- Of sentences with the same words of the claim, such as the rows of a table, the first 20 are enough. They are among
-- the first 20 with the same words of all the page's claims, so a long table is not read once for each claim.
first_for_page as (
    select content_id, keys, unnest(list_sort(list(place))[:20]) as place from keyed group by content_id, keys
),

keyed_for_claim as (
    select
        sought.reading_id,
        found.place,
        list_sort(list_distinct(list(found.key))) as keys
    from (select content_id, place, unnest(keys) as key from first_for_page) as found
    inner join sought on found.content_id = sought.content_id and found.key = sought.key
    where sought.is_cited
    group by sought.reading_id, found.place
),

kept as (
    select reading_id, keys, unnest(list_sort(list(place))[:20]) as place from keyed_for_claim group by reading_id, keys
    union all
    select near_numbers.reading_id, keyed.keys, keyed.place
    from keyed
    inner join near_numbers on keyed.content_id = near_numbers.content_id and keyed.place = near_numbers.place
)

select distinct
    sought.reading_id,
    found.place,
    sought.term,
    sought.weight,
    sought.is_plain
from (select reading_id, place, unnest(keys) as key from kept) as found
inner join sought on found.reading_id = sought.reading_id and found.key = sought.key
