with recursive cards as (
    select * from {{ ref('stg_raw__cards') }}
),

anchors as (
    select * from {{ ref('int_anchors') }}
),

supports as (
    select
        card_id,
        unnest(list_filter(links, lambda edge: edge.link in ('rests_on', 'answered_by')))['parent'] as parent_id
    from cards
),

-- A fall spreads to every card that rests on it. One path is kept for each card and step.
falls (card_id, anchor_id, path) as (
    select card_id, card_id as anchor_id, [card_id] as path from anchors
    where anchor_status = 'fallen'
    union all
    select supports.card_id, falls.anchor_id, min(list_append(falls.path, supports.card_id))
    from falls
    inner join supports on falls.card_id = supports.parent_id
    group by supports.card_id, falls.anchor_id
),

paths as (
    select
        card_id,
        list_sort(list(array_to_string(path, ' > '))) as fallen_paths
    from (select card_id, arg_min(path, (len(path), path)) as path from falls group by card_id, anchor_id) as shortest
    group by card_id
),

checks as (
    select
        card_id,
        case
            when bool_or(is_open_failure) then 'failed'
            when bool_or(is_independent and not is_stale) then 'passed'
            when bool_or(is_independent) then 'stale'
        end as check_status
    from {{ ref('stock_checks') }}
    group by card_id
),

findings as (
    select
        card_id,
        count(*) as open_findings
    from {{ ref('stock_findings') }}
    where status = 'open'
    group by card_id
)

select
    cards.card_id,
    cards.card_type,
    cards.title,
    cards.author,
    cards.family,
    cards.content_hash,
    case
        when anchors.anchor_status in ('fallen', 'unverified') then anchors.anchor_status
        when paths.card_id is not null then 'undermined'
        when cards.card_type = 'tradeoff' and least(cards.benefit_entries, cards.cost_entries) = 0 then 'incomplete'
        when cards.card_type = 'question' and cards.ending is null then 'incomplete'
        else 'standing'
    end as standing,
    coalesce(paths.fallen_paths, []) as fallen_paths,
    anchors.finding as anchor_finding,
    anchors.measured_value,
    anchors.fetched_at,
    coalesce(checks.check_status, 'unchecked') as check_status,
    coalesce(findings.open_findings, 0) as open_findings,
    cards.card::varchar as card
from cards
left join anchors on cards.card_id = anchors.card_id
left join paths on cards.card_id = paths.card_id
left join checks on cards.card_id = checks.card_id
left join findings on cards.card_id = findings.card_id
