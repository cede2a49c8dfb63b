select
    names.answer_id,
    answers.snapshot,
    answers.engine,
    names.rule,
    names.name,
    names.canonical
from {{ ref('int_names') }} as names
inner join {{ ref('int_answers') }} as answers on names.answer_id = answers.answer_id
