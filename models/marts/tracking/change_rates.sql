with kinds as (
    select kind from {{ ref('change_kinds') }}
    union all
    select 'any' as kind
),

changed as (
    select distinct answer_id, unnest([kind, 'any']) as kind from {{ ref('changes') }}
)

select
    successions.snapshot,
    coalesce(successions.engine, 'all') as engine,
    kinds.kind,
    {{ proportion('count(changed.answer_id)', 'count(*)') }}
from {{ ref('int_successions') }} as successions
cross join kinds
left join changed on successions.answer_id = changed.answer_id and kinds.kind = changed.kind
group by successions.snapshot, kinds.kind, rollup (successions.engine)
