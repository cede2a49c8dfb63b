with proportions as (
    {{ clustered_proportions(ref('int_clusters'), ['snapshot', 'engine', 'slice', 'metric']) }}
)

select
    proportions.snapshot,
    proportions.engine,
    proportions.slice,
    proportions.metric,
    metrics.unit,
    proportions.* exclude (snapshot, engine, slice, metric)
from proportions
left join {{ ref('metrics') }} as metrics on proportions.metric = metrics.metric
