-- What each judge and each rung says of a pair, to be set against people's labels. A rung says only pass or fail.
with rungs as (
    select
        pair_id,
        is_passing as any_figure,
        is_passing_not_year as not_year,
        is_passing_all_figures as all_figures,
        is_passing_rounded as rounded
    from {{ ref('int_pair_results') }}
    where page_class = 'live' and exists (select 1 from {{ ref('int_ratings') }} where rater = 'people')
),

results as (
    unpivot rungs on any_figure, not_year, all_figures, rounded into name rung value is_passing
)

select
    pair_id,
    'rung:' || rung as rater,
    case when is_passing then 'PASS' else 'FAIL' end as label
from results
union all
select * from {{ ref('int_ratings') }}
where rater != 'people'
