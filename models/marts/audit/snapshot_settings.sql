-- The settings that each snapshot's own answers and pages were got with, whatever a later run used.
with asks as (
    select * from {{ ref('stg_raw__settings') }}
    where stage = 'ask'
),

fetches as (
    select * from {{ ref('stg_raw__settings') }}
    where stage = 'fetch'
),

-- Asking records its settings before its calls, and fetching after its requests.
used as (
    select
        answers.snapshot,
        asks.stage,
        asks.settings
    from {{ ref('stg_raw__answers') }} as answers
    asof inner join asks on answers.landed_at >= asks.recorded_at
    where not answers.is_imported
    union
    select
        scored.snapshot,
        fetches.stage,
        fetches.settings
    from {{ ref('int_scored_pages') }} as scored
    inner join {{ ref('int_pages') }} as pages on scored.page_id = pages.page_id and pages.round_kind = 'score'
    asof inner join fetches on pages.fetched_at <= fetches.recorded_at
)

select distinct
    snapshot,
    stage || '_' || unnest(json_keys(settings)) as setting,
    unnest(settings ->> '$.*') as value
from used
