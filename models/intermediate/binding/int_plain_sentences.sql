with sentences as (
    select claim_id, claim as text from {{ ref('int_sentences') }}
    where claim != ''
),

plain as (
    {{ with_plain_text('sentences') }}
)

select
    claim_id,
    text as plain_claim,
    {{ figure_tokens('text') }} as tokens
from plain
