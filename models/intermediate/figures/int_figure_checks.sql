-- The rungs of strictness, for each claim and each page text that it is compared with.
with matches as (
    select
        claim_id,
        content_id,
        claim_figure,
        claim_value,
        bool_or(is_exact) as is_exact
    from {{ ref('int_figure_matches') }}
    group by claim_id, content_id, claim_figure, claim_value
),

figures as (
    select
        comparisons.*,
        claim_figures.kind,
        claim_figures.is_figure,
        coalesce(matches.is_exact, false) as is_exact,
        matches.claim_id is not null as is_close
    from {{ ref('int_comparisons') }} as comparisons
    inner join {{ ref('int_claim_figures') }} as claim_figures on comparisons.claim_id = claim_figures.claim_id
    left join matches
        on comparisons.claim_id = matches.claim_id
        and comparisons.content_id = matches.content_id
        and claim_figures.figure = matches.claim_figure
        and claim_figures.value = matches.claim_value
)

select
    purpose,
    claim_id,
    content_id,
    bool_or(is_exact) as has_any,
    -- Null where the claim has nothing but years.
    bool_or(is_exact) filter (where is_figure and kind != 'year') as has_not_year,
    bool_and(is_exact) filter (where is_figure) as has_all,
    bool_or(is_close) as has_rounded
from figures
group by purpose, claim_id, content_id
