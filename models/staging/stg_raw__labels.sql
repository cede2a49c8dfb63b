select
    label_id,
    is_model,
    labeller,
    label,
    pair_id,
    claim,
    url,
    note,
    source_file,
    source_row,
    landed_at
from {{ source('raw', 'labels') }}
