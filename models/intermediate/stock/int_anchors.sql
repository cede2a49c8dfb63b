-- Whether each anchor still holds. What cannot be checked is unverified, which is neither holding nor fallen.
with anchors as (
    select * from {{ ref('stg_raw__cards') }}
    where card_type = 'anchor'
),

latest_attempts as (
    select * from {{ ref('int_fetch_attempts') }}
    where url in (select url from anchors) and page_class is not null
    qualify row_number() over (partition by url order by fetched_at desc, landed_at desc) = 1
),

contents as (
    select * from {{ ref('stg_raw__contents') }}
    where content_id in (select content_id from latest_attempts)
),

quoted as (
    select
        anchors.card_id,
        case
            when attempts.is_gone then 'fallen'
            when {{ has_quote(both_readings('contents'), 'anchors.span') }} then 'holds'
            when attempts.page_class = 'live' and not attempts.is_truncated then 'fallen'
            else 'unverified'
        end as anchor_status,
        case
            when attempts.url is null then 'the source has not been fetched'
            when anchor_status = 'holds' then 'the span is on the page'
            when attempts.page_class = 'live' then 'the span is not in the text of the page'
            else 'the source is ' || attempts.page_class || ' (' || attempts.reason || ')'
        end as finding,
        attempts.fetched_at
    from anchors
    left join latest_attempts as attempts on anchors.url = attempts.url
    left join contents on attempts.content_id = contents.content_id
    where anchors.url is not null
),

measured as (
    select
        anchors.card_id,
        (to_json(numbers) ->> anchors.measure_field)::double as measured_value,
        case anchors.measure_comparison
            when 'above' then measured_value > anchors.measure_threshold
            when 'below' then measured_value < anchors.measure_threshold
            when 'at least' then measured_value >= anchors.measure_threshold
            when 'at most' then measured_value <= anchors.measure_threshold
        end as is_met,
        case is_met when true then 'fallen' when false then 'holds' else 'unverified' end as anchor_status,
        case
            when numbers.key is null then 'numbers.json has no such key'
            else anchors.measure_field || ' is ' || coalesce(round(measured_value, 4)::varchar, 'null')
        end as finding
    from anchors
    left join {{ ref('numbers') }} as numbers on anchors.measure_key = numbers.key
    where anchors.measure_key is not null
)

select * from quoted
union all by name
select * exclude (is_met) from measured
union all by name
select
    card_id,
    'unverified' as anchor_status,
    'it has no url or key, so only a person can check it' as finding
from anchors
where url is null and measure_key is null
