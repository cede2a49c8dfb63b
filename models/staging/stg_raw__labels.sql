select
    label_id,
    is_model,
    labeller,
    label,
    pair_id,
    {{ claim_text('claim') }} as claim,
    {{ clean_url('url') }} as url,
    note,
    source_file,
    source_row,
    landed_at
from {{ source('raw', 'labels') }}
