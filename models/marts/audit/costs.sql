select
    snapshot,
    coalesce(stage, 'all') as stage,
    coalesce(engine, 'all') as engine,
    count(*) as calls,
    count(*) filter (where status != 'OK') as failed_calls,
    sum(cost_usd::decimal(18, 9))::double as cost_usd,
    count(*) filter (where is_billed and cost_usd is null) as calls_of_unknown_cost,
    sum(input_tokens)::bigint as input_tokens,
    sum(output_tokens)::bigint as output_tokens,
    sum(estimated_cost_usd::decimal(18, 9))::double as estimated_cost_usd,
    count(estimated_cost_usd) as estimated_calls,
    sum(assumed_cost_usd::decimal(18, 9))::double as assumed_cost_usd,
    count(*) filter (where error_kind = 'lost') as lost_calls,
    sum(coalesce(cost_usd, estimated_cost_usd, assumed_cost_usd, 0)::decimal(18, 9))::double as counted_cost_usd
from {{ ref('stg_raw__calls') }}
group by snapshot, rollup (stage, engine)
