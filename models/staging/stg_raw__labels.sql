select
    label_id,
    is_model,
    -- Ann and ann are one person.
    arg_min(labeller, (landed_at, label_id)) over (partition by lower(labeller)) as labeller,
    label,
    pair_id,
    {{ claim_text('claim') }} as claim,
    {{ clean_url('url') }} as url,
    note,
    source_file,
    source_row,
    landed_at
from {{ source('raw', 'labels') }}
