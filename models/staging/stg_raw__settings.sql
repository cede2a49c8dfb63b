select
    settings_id,
    recorded_at,
    stage,
    settings
from {{ source('raw', 'settings') }}
