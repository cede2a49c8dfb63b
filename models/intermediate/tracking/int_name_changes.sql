-- One engine's answers to one question on consecutive days, or twice on one day. A missed day, a failed call or
-- another served model leaves no pair, and so is a break and not a change.
with sets as (
    select * from {{ ref('int_name_sets') }}
),

steps (comparison, days, reason) as (
    values ('next_day', 1, 'used'), ('repeat', 0, 'repeat')
)

select
    later.answer_id,
    earlier.answer_id as earlier_answer_id,
    later.rule,
    later.scope,
    later.engine,
    later.snapshot,
    steps.comparison,
    earlier.names != later.names as has_changed,
    len(earlier.names) + len(later.names) = 0 as are_both_empty,
    {{ jaccard('earlier.names', 'later.names') }} as jaccard
from sets as later
inner join steps on later.reason = steps.reason
inner join sets as earlier
    on later.rule = earlier.rule
    and later.scope = earlier.scope
    and later.engine = earlier.engine
    and later.question = earlier.question
    and later.served_model is not distinct from earlier.served_model
    and later.snapshot - steps.days = earlier.snapshot
where earlier.reason = 'used'
