with recursive cards as (
    select * from {{ ref('int_cards') }}
),

checks as (
    select
        card_id,
        case
            when bool_or(is_open_failure) then 'failed'
            when bool_or(is_independent and verdict = 'pass' and not is_stale) then 'passed'
            when bool_or(is_independent) then 'stale'
        end as check_status
    from {{ ref('stock_checks') }}
    group by card_id
),

-- An anchor with a key falls when the study's own number meets its condition.
measured as (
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
            else anchors.measure_field || ' is ' || coalesce(round(measured_value, 4)::varchar, 'null')
        end as finding
    from cards as anchors
    left join {{ ref('numbers') }} as numbers on anchors.measure_key = numbers.key
    where anchors.card_type = 'anchor' and anchors.measure_key is not null
),

found as (
    select * from {{ ref('int_anchors') }}
    union all by name
    select * exclude (is_met) from measured
),

anchors as (
    select
        found.* replace (
            case
                when found.anchor_status != 'as_checked' then found.anchor_status
                when checks.check_status = 'passed' then 'holds'
                else 'unverified'
            end as anchor_status
        )
    from found
    left join checks on found.card_id = checks.card_id
),

edges as (
    select card_id, unnest(links, recursive := true) from cards
),

-- A fall, or a doubt, spreads to every card that rests on it. One path is kept for each card and step.
spread (card_id, anchor_id, anchor_status, path) as (
    select card_id, card_id as anchor_id, anchor_status, [card_id] as path from anchors
    where anchor_status != 'holds'
    union all
    select edges.card_id, spread.anchor_id, spread.anchor_status, min(list_append(spread.path, edges.card_id))
    from spread
    inner join edges on spread.card_id = edges.parent
    where edges.link in ('rests_on', 'answered_by')
    group by edges.card_id, spread.anchor_id, spread.anchor_status
),

shortest as (
    select card_id, anchor_status, array_to_string(arg_min(path, (len(path), path)), ' > ') as path
    from spread
    group by card_id, anchor_id, anchor_status
),

paths as (
    select
        card_id,
        list(path order by path) filter (where anchor_status = 'fallen') as fallen_paths,
        list(path order by path) filter (where anchor_status = 'unverified') as unverified_paths
    from shortest
    group by card_id
),

successors as (
    select
        parent as card_id,
        list(edges.card_id order by edges.card_id) as superseded_by
    from edges
    where link = 'supersedes'
    group by parent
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
        when anchors.anchor_status = 'fallen' then 'fallen'
        when paths.fallen_paths is not null then 'undermined'
        when paths.unverified_paths is not null then 'unverified'
        when cards.card_type = 'tradeoff' and least(cards.benefit_entries, cards.cost_entries) = 0 then 'incomplete'
        when cards.card_type = 'question' and cards.ending is null then 'incomplete'
        else 'standing'
    end as standing,
    coalesce(paths.fallen_paths, []) as fallen_paths,
    coalesce(paths.unverified_paths, []) as unverified_paths,
    coalesce(successors.superseded_by, []) as superseded_by,
    anchors.finding as anchor_finding,
    anchors.measured_value,
    anchors.fetched_at,
    coalesce(checks.check_status, 'unchecked') as check_status,
    coalesce(findings.open_findings, 0) as open_findings,
    cards.card::varchar as card
from cards
left join anchors on cards.card_id = anchors.card_id
left join paths on cards.card_id = paths.card_id
left join successors on cards.card_id = successors.card_id
left join checks on cards.card_id = checks.card_id
left join findings on cards.card_id = findings.card_id
