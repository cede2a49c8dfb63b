-- Two engines' answers to one question on one day.
with sets as (
    select * from {{ ref('int_name_sets') }}
    where reason = 'used'
)

select
    a.rule,
    a.scope,
    a.snapshot,
    a.question,
    a.answer_id as answer_id_a,
    b.answer_id as answer_id_b,
    a.engine as engine_a,
    b.engine as engine_b,
    list_intersect(a.names, b.names) as shared_names
from sets as a
inner join sets as b
    on a.rule = b.rule and a.scope = b.scope and a.snapshot = b.snapshot and a.question = b.question
    and a.engine < b.engine
