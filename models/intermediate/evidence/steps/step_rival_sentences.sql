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

with_digits as (
    select content_id, place from {{ ref('step_sentences') }}
    where regexp_matches(sentence, '\d')
),

-- The four sentences that have most of the claim's words, and the best four of those with a digit.
likest as (
    select shares.reading_id, shares.place, shares.word_share
    from shares
    inner join readings on shares.reading_id = readings.reading_id
    left join with_digits on readings.content_id = with_digits.content_id and shares.place = with_digits.place
    window ranked as (partition by shares.reading_id order by shares.word_share desc, shares.place asc)
    qualify row_number() over ranked <= 4
        or (with_digits.place is not null and count(with_digits.place) over ranked <= 4)
),

-- The two best places of each of the claim's figures, where the page may give it another year or amount.
with_figures as (
    select reading_id, place, share_in_sentence as word_share from {{ ref('step_contexts') }}
    where is_exact and is_figure and reading_id in (select reading_id from readings)
    qualify row_number() over (partition by reading_id, number_id order by share_near desc, place asc) <= 2
),

best as (
    select reading_id, place, word_share from {{ ref('step_evidence') }}
    union
    select * from likest
    union
    select * from with_figures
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
