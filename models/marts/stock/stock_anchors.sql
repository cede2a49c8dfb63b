-- What this build found for each anchor, and how old the evidence is.
-- An anchor with a key falls when the study's own number meets its condition.
with measured as (
    select
        anchors.card_id,
        -- 0 of 0 measures nothing.
        case
            when coalesce(numbers.n, 1) > 0 or anchors.measure_field = 'n'
                then (to_json(numbers) ->> anchors.measure_field)::double
        end as measured_value,
        case anchors.measure_comparison
            when 'above' then measured_value > anchors.measure_threshold
            when 'below' then measured_value < anchors.measure_threshold
            when 'at least' then measured_value >= anchors.measure_threshold
            when 'at most' then measured_value <= anchors.measure_threshold
        end as is_met,
        case is_met when true then 'fallen' when false then 'holds' else 'unverified' end as anchor_status,
        case
            when numbers.key is null then 'numbers.json has no such key'
            when measured_value is null and numbers.n = 0 then 'nothing was counted under its key'
            else anchors.measure_field || ' is '
                || coalesce(regexp_replace(round(measured_value, 4)::varchar, '\.0$', ''), 'null')
        end as finding,
        numbers.snapshot,
        numbers.unit,
        metrics.counts,
        numbers.k,
        numbers.n,
        numbers.rate,
        numbers.value,
        numbers.ci_low,
        numbers.ci_high
    from {{ ref('int_cards') }} as anchors
    left join {{ ref('numbers') }} as numbers on anchors.measure_key = numbers.key
    left join {{ ref('metrics') }} as metrics on numbers.metric = metrics.metric
    where anchors.card_type = 'anchor' and anchors.measure_key is not null
),

found as (
    select * from {{ ref('int_anchors') }}
    union all by name
    select * from measured
)

select
    card_id,
    anchor_status,
    finding,
    measured_value,
    snapshot,
    unit,
    counts,
    k,
    n,
    rate,
    value,
    ci_low,
    ci_high,
    fetched_at,
    is_imported,
    last_fetched_at,
    page_note
from found
