with trials as (
    select
        snapshot,
        rule,
        'all' as engine,
        'agreement' as metric,
        'engine pair' as unit,
        len(shared_names) > 0 as has_held
    from {{ ref('int_engine_pairs') }}
    where scope = 'unrestricted'
    union all
    select
        snapshot,
        rule,
        engine,
        'changed' as metric,
        'pair of answers' as unit,
        has_changed as has_held
    from {{ ref('int_name_changes') }}
    where scope = 'unrestricted' and comparison = 'next_day'
)

select
    * exclude (has_held),
    {{ proportion('count_if(has_held)', 'count(*)') }}
from trials
group by snapshot, rule, engine, metric, unit
