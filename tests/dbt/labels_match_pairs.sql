{{ config(severity='warn') }}

select
    source_file,
    source_row,
    pair_id,
    claim,
    url
from {{ ref('int_labels') }}
where label_id not in (select label_id from {{ ref('int_verdicts') }})
