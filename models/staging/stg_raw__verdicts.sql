select
    verdict_id,
    judged_at,
    judge,
    model,
    prompt_id,
    claim,
    content_id,
    excerpt,
    reply_text
from {{ source('raw', 'verdicts') }}
