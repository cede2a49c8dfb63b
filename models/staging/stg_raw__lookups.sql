select
    lookup_id,
    url,
    looked_up_at,
    status,
    first_captured_at,
    last_captured_at,
    best_capture,
    error
from {{ source('raw', 'lookups') }}
