{{ config(materialized='ephemeral') }}

with readings as (
    select * from {{ ref('step_readings') }}
    where is_cited and claim in (select claim from {{ ref('step_claim_numbers') }})
),

shares as (
    select
        hits.reading_id,
        hits.place,
        sum(hits.weight) / any_value(totals.word_weight) as word_share,
        bool_or(hits.is_plain) as has_plain_word
    from {{ ref('step_hits') }} as hits
    inner join {{ ref('step_totals') }} as totals on hits.reading_id = totals.reading_id
    where hits.reading_id in (select reading_id from readings)
    group by hits.reading_id, hits.place
),

-- The evidence, and the four sentences that have most of the claim's words.
best as (
    select reading_id, place, word_share from {{ ref('step_evidence') }}
    union
    select reading_id, place, word_share from shares
    qualify row_number() over (partition by reading_id order by word_share desc, place asc) <= 4
),

-- "It raised $2 million" may follow the sentence that says who did. A neighbour counts for half of that sentence.
nearby as (
    select
        best.reading_id,
        readings.claim,
        readings.content_id,
        best.place + steps.step as place,
        max(best.word_share / 2) as lent_share
    from best
    inner join readings on best.reading_id = readings.reading_id
    cross join range(-1, 2) as steps (step)
    group by all
)

select
    nearby.reading_id,
    nearby.claim,
    nearby.place,
    greatest(nearby.lent_share, shares.word_share) as word_share,
    coalesce(shares.has_plain_word, false) as has_plain_word,
    sentences.sentence
from {{ ref('step_sentences') }} as sentences
inner join nearby on sentences.content_id = nearby.content_id and sentences.place = nearby.place
left join shares on nearby.reading_id = shares.reading_id and nearby.place = shares.place
