{% set marks = ['fallen', 'unverified', 'failed', 'superseded', 'moved', 'disputed', 'incomplete'] %}

with cards as (
    select * from {{ ref('int_cards') }}
),

checks as (
    select
        card_id,
        max(recorded_at) filter (where is_open_failure) as failed_at,
        max(recorded_at) filter (where is_independent and verdict = 'pass' and not is_stale) as passed_at,
        coalesce(failed_at, passed_at, max(recorded_at) filter (where is_independent)) as checked_at,
        case
            when failed_at is not null then 'failed'
            when passed_at is not null then 'passed'
            when checked_at is not null then 'stale'
        end as check_status
    from {{ ref('stock_checks') }}
    group by card_id
),

edges as (
    select card_id, unnest(links, recursive := true) from cards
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
),

-- What is wrong with each card itself.
marked as (
    select
        cards.*,
        anchors.finding as anchor_finding,
        anchors.measured_value,
        anchors.fetched_at,
        checks.checked_at,
        coalesce(checks.check_status, 'unchecked') as check_status,
        coalesce(successors.superseded_by, []) as superseded_by,
        coalesce(findings.open_findings, 0) as open_findings,
        anchors.anchor_status = 'fallen' as is_fallen,
        anchors.anchor_status = 'unverified'
        or (anchors.anchor_status = 'as_checked' and checks.check_status is distinct from 'passed') as is_unverified,
        checks.check_status = 'failed' as is_failed,
        successors.card_id is not null as is_superseded,
        cards.card_id in (select card_id from {{ ref('stock_falls') }}) as is_moved,
        findings.card_id is not null as is_disputed,
        (cards.card_type = 'tradeoff' and least(cards.benefit_entries, cards.cost_entries) = 0)
        or (cards.card_type = 'question' and cards.ending is null) as is_incomplete
    from cards
    left join {{ ref('stock_anchors') }} as anchors on cards.card_id = anchors.card_id
    left join checks on cards.card_id = checks.card_id
    left join successors on cards.card_id = successors.card_id
    left join findings on cards.card_id = findings.card_id
),

-- Each mark spreads to every card that rests on its card. Only the two that decide a standing list the card itself.
spread as (
    select
        {% for mark in marks %}
            coalesce(list(paths.path order by paths.path) filter (
                where bases.is_{{ mark }}
                and (paths.base_id != paths.card_id or '{{ mark }}' in ('fallen', 'unverified'))
            ), []) as {{ mark }}_paths,
        {% endfor %}
        paths.card_id
    from {{ ref('int_card_paths') }} as paths
    inner join marked as bases on paths.base_id = bases.card_id
    group by paths.card_id
),

dependents as (
    select
        base_id as card_id,
        list(paths.card_id order by paths.card_id) as dependents
    from {{ ref('int_card_paths') }} as paths
    where paths.card_id != paths.base_id
    group by base_id
)

select
    marked.card_id,
    marked.card_type,
    marked.title,
    marked.author,
    marked.family,
    marked.content_hash,
    case
        when marked.is_fallen then 'fallen'
        when spread.fallen_paths != [] then 'undermined'
        when spread.unverified_paths != [] then 'unverified'
        when marked.is_incomplete then 'incomplete'
        else 'standing'
    end as standing,
    spread.fallen_paths,
    spread.unverified_paths,
    marked.superseded_by,
    marked.anchor_finding,
    marked.measured_value,
    marked.fetched_at,
    marked.check_status,
    marked.open_findings,
    marked.card::varchar as card,
    marked.checked_at,
    marked.is_moved,
    spread.failed_paths,
    spread.superseded_paths,
    spread.moved_paths,
    spread.disputed_paths,
    spread.incomplete_paths,
    coalesce(dependents.dependents, []) as dependents
from marked
inner join spread on marked.card_id = spread.card_id
left join dependents on marked.card_id = dependents.card_id
