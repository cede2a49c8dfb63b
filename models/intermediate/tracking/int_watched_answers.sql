-- The answers in which brands and changes are followed. Row types pick the agreement study's questions, and a brand
-- may be named in any answer, so they play no part here.
select answer_id, snapshot, engine, served_model, question, niche
from {{ ref('int_tracked_answers') }}
where scope = 'unrestricted' and reason_for_any_row_type = 'used'
