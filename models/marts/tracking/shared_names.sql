with shared as (
    select
        rule,
        scope,
        question,
        len(shared_names) = 1 as is_alone,
        unnest(shared_names) as canonical
    from {{ ref('int_engine_pairs') }}
),

spellings as (
    select
        rule,
        canonical,
        arg_max(name, (uses, name)) as name
    from (select rule, canonical, name, count(*) as uses from {{ ref('names') }} group by all)
    group by rule, canonical
)

select
    shared.rule,
    shared.scope,
    shared.canonical,
    spellings.name,
    count(*) as engine_pairs,
    count(*) filter (where shared.is_alone) as engine_pairs_alone,
    count(distinct shared.question) as questions,
    row_number() over (partition by shared.rule, shared.scope order by count(*) desc, shared.canonical) as place
from shared
inner join spellings on shared.rule = spellings.rule and shared.canonical = spellings.canonical
group by shared.rule, shared.scope, shared.canonical, spellings.name
