select
    fall_id,
    card_id,
    content_hash,
    seen_at,
    edition,
    card
from {{ source('raw', 'falls') }}
