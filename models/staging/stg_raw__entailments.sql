select
    entailment_id,
    scored_at,
    model,
    claim,
    evidence,
    score
from {{ source('raw', 'entailments') }}
