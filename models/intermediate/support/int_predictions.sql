-- What each judge and each rung says of a pair, to be set against people's labels. A rung says only pass or fail.
with rungs as (
    select
        {% for rung in rungs() %}
            is_passing{{ rung.suffix }} as {{ rung.rung }},
        {% endfor %}
        pair_id
    from {{ ref('int_pair_results') }}
    where page_class = 'live' and exists (select 1 from {{ ref('int_ratings') }} where rater = 'people')
),

results as (
    unpivot rungs on columns(* exclude (pair_id)) into name rung value is_passing
)

select
    pair_id,
    'rung:' || rung as rater,
    case when is_passing then 'PASS' else 'FAIL' end as label
from results
union all
select * from {{ ref('int_ratings') }}
where rater != 'people'
