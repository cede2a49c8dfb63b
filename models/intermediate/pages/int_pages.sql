-- A URL in one round of fetching: its best attempt, unless a person has overridden the class.
with attempts as (
    select
        *,
        {{ stable_id('u', ['round_kind', 'round_date', 'url']) }} as page_id,
        class_rank > max(class_rank) over (
            partition by round_kind, round_date, url
            order by pass, landed_at rows between unbounded preceding and 1 preceding
        ) as is_improvement
    from {{ ref('int_fetch_attempts') }}
    where round_kind != 'anchor'
),

rounds as (
    select
        page_id,
        -- Of equals, the first pass stands; of equal imports, the latest.
        arg_max(fetch_id, (class_rank, -pass, fetched_at, landed_at, fetch_id)) as fetch_id,
        count(*) as attempts,
        list_distinct(list(pass)) as passes,
        list_distinct(list(pass) filter (where is_improvement)) as improving_passes
    from attempts
    group by page_id
),

overrides as (
    select
        {{ clean_url('url') }} as url,
        snapshot::date as snapshot,
        lower(page_class) as page_class,
        changed_by,
        why
    from {{ ref('page_overrides') }}
),

pages as (
    select
        attempts.*,
        rounds.* exclude (page_id, fetch_id),
        overrides.page_class as override_class,
        overrides.changed_by as overridden_by,
        overrides.why as override_reason
    from rounds
    inner join attempts on rounds.fetch_id = attempts.fetch_id
    left join overrides
        on attempts.url = overrides.url
        and attempts.round_kind != 'decay'
        and (overrides.snapshot is null or overrides.snapshot = attempts.round_date)
    qualify row_number() over (partition by attempts.page_id order by overrides.snapshot, overrides.page_class) = 1
)

select
    * exclude (override_class, is_improvement, class_rank, landed_at, page_class, reason, is_gone),
    coalesce(override_class, page_class) as page_class,
    case when override_class is null then reason else 'override' end as reason,
    coalesce(override_class = 'dead', is_gone) as is_gone,
    -- The text of an error or a challenge is not the cited page's, whatever figures it holds.
    content_id is not null and coalesce(
        override_class not in ('dead', 'unreachable'), page_class in ('live', 'gated', 'empty')
        and reason != 'bot_challenge'
    ) as has_page_text,
    coalesce(
        not {{ is_home_page('url') }} and {{ is_home_page('final_url') }} and not contains(final_url, '?p='), false
    ) as is_redirected_to_home
from pages
