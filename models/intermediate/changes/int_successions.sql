-- Each answer with the same engine's last answer to that question, however long before. A failed call is passed over.
with answers as (
    select distinct on (engine, question, snapshot) * from {{ ref('int_watched_answers') }}
    order by engine, question, snapshot, answer_id
)

select
    answer_id,
    engine,
    question,
    snapshot,
    lag(answer_id) over history as previous_answer_id,
    lag(snapshot) over history as previous_snapshot,
    coalesce(served_model != lag(served_model) over history, false) as is_new_model
from answers
window history as (partition by engine, question order by snapshot)
qualify previous_answer_id is not null
