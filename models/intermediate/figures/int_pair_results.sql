-- The deterministic check. Only a live page can pass, and a pair whose page has no class is not scored.
with beyond_years as (
    select distinct claim_id from {{ ref('int_claim_figures') }}
    where is_figure and kind != 'year'
),

pairs as (
    select
        pairs.*,
        checks.* exclude (purpose, claim_id, content_id),
        pairs.has_figure and pairs.page_class is not null as is_scored,
        pairs.page_class = 'live' and checks.claim_id is not null as is_readable,
        beyond_years.claim_id is not null as has_figure_beyond_years
    from {{ ref('int_pairs') }} as pairs
    left join {{ ref('int_figure_checks') }} as checks
        on pairs.claim_id = checks.claim_id and pairs.content_id = checks.content_id and checks.purpose = 'cited'
    left join beyond_years on pairs.claim_id = beyond_years.claim_id
)

select
    * exclude (has_any, has_not_year, has_all, has_rounded, is_readable, is_scored, has_figure_beyond_years),
    case when is_scored then is_readable and has_any end as is_passing,
    case when is_scored and has_figure_beyond_years then is_readable and has_not_year end as is_passing_not_year,
    case when is_scored then is_readable and has_all end as is_passing_all_figures,
    case when is_scored then is_readable and has_rounded end as is_passing_rounded,
    case
        when not is_scored then null
        when is_gone then 'gone'
        when has_any then 'found'
        -- The figure may be in the part of a long PDF that was not read.
        when is_readable and not is_truncated then 'not_found'
        else 'unverifiable'
    end as outcome
from pairs
