select
    stock_id,
    landed_at,
    cards,
    ledger
from {{ source('raw', 'stocks') }}
