with cited as (
    select
        snapshot,
        coalesce(engine, 'all') as engine,
        domain,
        count(*) as citations,
        coalesce(bool_or(is_own_site), false) as is_own_site,
        bool_or(is_directory) as is_directory
    from {{ ref('citations') }}
    group by snapshot, domain, rollup (engine)
),

totalled as (
    select
        *,
        row_number() over (partition by snapshot, engine order by citations desc, domain asc) as place,
        sum(citations) over (partition by snapshot, engine) as total
    from cited
)

select
    snapshot,
    engine,
    domain,
    place,
    is_own_site,
    is_directory,
    {{ proportion('citations', 'total') }}
from totalled
