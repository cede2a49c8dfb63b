select
    * replace (
        -- Ann and ann are one person.
        arg_min(labeller, (landed_at, label_id)) over (partition by lower(labeller)) as labeller,
        {{ claim_text('claim') }} as claim,
        {{ clean_url('url') }} as url
    )
from {{ ref('stg_raw__labels') }}
