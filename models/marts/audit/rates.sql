with listed as (
    select * from {{ ref('metrics') }}
),

-- Each rung has the headline's three metrics under its own suffix.
metrics as (
    select metric, unit from listed
    union
    select listed.metric || rungs.suffix as metric, listed.unit from listed
    cross join {{ ref('rungs') }} as rungs
    where listed.metric in ('pair_pass', 'readable_pass', 'chance_pass') and rungs.suffix is not null
),

proportions as (
    {{ clustered_proportions(ref('int_clusters'), ['snapshot', 'engine', 'slice', 'metric']) }}
)

select
    proportions.snapshot,
    proportions.engine,
    proportions.slice,
    proportions.metric,
    metrics.unit,
    proportions.* exclude (snapshot, engine, slice, metric) replace (
        {% for column in ['ci_low', 'ci_high', 'n_effective', 'cluster_ci_low', 'cluster_ci_high'] %}
            case when labels.selection is distinct from 'hand_picked' then proportions.{{ column }} end
                as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    labels.selection
from proportions
left join metrics on proportions.metric = metrics.metric
left join {{ ref('label_selection') }} as labels
    on proportions.snapshot = labels.snapshot and proportions.slice = labels.rater
    and regexp_matches(proportions.metric, '^(support|judge)_')
