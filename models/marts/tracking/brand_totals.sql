with rates as (
    select * from {{ ref('brand_rates') }}
    where metric = 'mention_rate'
),

-- A brand whose niche has no answer keeps its row, with nothing counted.
totals as (
    select
        brands.brand,
        brands.niche,
        coalesce(rates.engine, 'all') as engine,
        coalesce(sum(rates.k), 0)::bigint as mentioning,
        coalesce(sum(rates.n), 0)::bigint as answers
    from {{ ref('brands') }} as brands
    left join rates on brands.brand = rates.brand
    -- Every study starts with the example's brands.
    where rates.brand is not null or brands.niche is distinct from 'fictional software'
    group by all
)

select
    * exclude (mentioning, answers),
    {{ proportion('mentioning', 'answers') }}
from totals
