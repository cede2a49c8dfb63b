with engine_pairs as (
    select
        rule,
        scope,
        snapshot,
        question,
        unnest(['any pair', engine_a || ' and ' || engine_b]) as engines,
        1 as engine_pairs,
        len(shared_names) > 0 as is_agreed
    from {{ ref('int_engine_pairs') }}
),

-- A study's engines change over time. One that was asked and failed still belongs to its day.
asked as (
    select
        scope,
        snapshot,
        count(distinct engine) as engines_asked
    from {{ ref('int_tracked_answers') }}
    where reason not in ('other_row_type', 'other_engine')
    group by scope, snapshot
),

sets as (
    select
        sets.*,
        asked.engines_asked
    from {{ ref('int_name_sets') }} as sets
    inner join asked on sets.scope = asked.scope and sets.snapshot = asked.snapshot
    where sets.reason = 'used'
),

-- A question-day on which each of the day's engines answered agrees if one name is in every answer.
complete_days as (
    select
        rule,
        scope,
        snapshot,
        question,
        'all' as engines,
        count(*) * (count(*) - 1) // 2 as engine_pairs,
        list_contains(map_values(list_histogram(flatten(list(names)))), count(*)) is true as is_agreed
    from sets
    group by rule, scope, snapshot, question
    having count(*) = any_value(engines_asked) and count(*) > 1
),

trials as (
    select * from engine_pairs
    union all
    select * from complete_days
),

by_question as (
    select
        rule,
        scope,
        engines,
        count(*) filter (where is_agreed) as k,
        count(*) as n
    from trials
    group by rule, scope, engines, question
),

proportions as (
    {{ clustered_proportions('by_question', ['rule', 'scope', 'engines']) }}
),

denominators as (
    select
        rule,
        scope,
        engines,
        sum(engine_pairs)::bigint as engine_pairs,
        count(distinct row(snapshot, question)) as question_days,
        count(distinct question) as questions,
        count(distinct snapshot) as days
    from trials
    group by rule, scope, engines
)

select
    proportions.* exclude (clusters),
    case when proportions.engines = 'all' then 'question-day' else 'engine pair' end as unit,
    denominators.* exclude (rule, scope, engines)
from proportions
inner join denominators
    on proportions.rule = denominators.rule
    and proportions.scope = denominators.scope
    and proportions.engines = denominators.engines
