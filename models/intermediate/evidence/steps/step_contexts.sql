{{ config(materialized='ephemeral') }}

with occurrences as (
    select * from {{ ref('step_occurrences') }}
),

-- The sentence before and the one after. Around a short line, such as a price on a card, three lines each way.
windows as (
    select distinct
        reading_id,
        place,
        unnest(if(is_short, range(place - 3, place + 4), range(place - 1, place + 2))) as near
    from occurrences
),

terms as (
    select
        windows.reading_id,
        windows.place,
        hits.term,
        hits.weight,
        bool_or(windows.near = windows.place) as is_in_sentence
    from {{ ref('step_hits') }} as hits
    inner join windows on hits.reading_id = windows.reading_id and hits.place = windows.near
    group by all
),

weights as (
    select
        reading_id,
        place,
        sum(weight) as near,
        sum(weight) filter (where is_in_sentence) as in_sentence
    from terms
    group by reading_id, place
)

select
    occurrences.*,
    coalesce(weights.near / totals.word_weight, 0) as share_near,
    coalesce(weights.in_sentence / totals.word_weight, 0) as share_in_sentence,
    coalesce(
        weights.near >= {{ var('context_enough_weight') }} or share_near >= {{ var('context_min_share') }}, false
    ) as is_in_context
from occurrences
left join weights on occurrences.reading_id = weights.reading_id and occurrences.place = weights.place
inner join {{ ref('step_totals') }} as totals on occurrences.reading_id = totals.reading_id
