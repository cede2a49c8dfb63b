select
    local_judge_id,
    chosen_at,
    judge,
    model
from {{ source('raw', 'local_judges') }}
