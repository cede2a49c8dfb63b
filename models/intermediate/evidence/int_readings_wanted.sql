with cited as (
    select
        pairs.claim_id,
        pairs.content_id,
        list_sort(list_distinct(list(hints.hint))) as hints
    from {{ ref('int_pairs') }} as pairs
    left join {{ ref('int_text_hints') }} as hints on pairs.pair_id = hints.pair_id
    where pairs.content_id is not null
    group by pairs.claim_id, pairs.content_id
),

-- Any other page is read only if it has a figure whose context matters.
others as (
    select distinct matches.claim_id, matches.content_id
    from {{ ref('int_figure_matches') }} as matches
    inner join {{ ref('int_comparisons') }} as comparisons
        on matches.claim_id = comparisons.claim_id and matches.content_id = comparisons.content_id
    inner join {{ ref('int_claim_figures') }} as figures
        on matches.claim_id = figures.claim_id and matches.claim_figure = figures.figure
    anti join cited on matches.claim_id = cited.claim_id and matches.content_id = cited.content_id
    where
        figures.is_key_figure
        and case comparisons.purpose
            when 'chance' then matches.is_exact
            when 'other_source' then matches.claim_id in (select claim_id from {{ ref('int_lacking_figures') }})
        end
),

wanted as (
    select *, true as is_cited from cited
    union all
    select *, [] as hints, false as is_cited from others
)

select
    {{ stable_id('r', ['claims.plain_claim', 'wanted.content_id', 'wanted.is_cited', 'wanted.hints']) }} as reading_id,
    claims.plain_claim as claim,
    wanted.*
from wanted
inner join {{ ref('int_claims') }} as claims on wanted.claim_id = claims.claim_id
