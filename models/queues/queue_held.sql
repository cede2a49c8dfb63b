-- What is not worth paying for again: the reply was cut at max_tokens, and the model's settings have not changed since.
select distinct subject_id
from {{ ref('stg_raw__calls') }}
where error_kind = 'cut' and list_contains(getvariable('setup_ids')::varchar[], setup_id)
