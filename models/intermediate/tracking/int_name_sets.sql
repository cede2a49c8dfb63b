-- The set of names of each answer that is tracked, or is a repeat of one. An answer that names nobody has an empty set.
with sets as (
    select
        answer_id,
        rule,
        list_sort(list(canonical)) as names
    from {{ ref('int_names') }}
    group by answer_id, rule
)

select
    answers.*,
    rules.rule,
    coalesce(sets.names, []) as names
from {{ ref('int_tracked_answers') }} as answers
cross join (values ('published'), ('strict')) as rules (rule)
left join sets on answers.answer_id = sets.answer_id and rules.rule = sets.rule
where answers.reason in ('used', 'repeat')
