with latest as (
    select arg_max(ledger, landed_at) as ledger from {{ source('raw', 'stocks') }}
),

entries as (
    select unnest(from_json(ledger, '["json"]')) as entry from latest
)

select
    (entry ->> 'number')::integer as entry_number,
    (entry ->> 'at')::timestamp as recorded_at,
    entry ->> 'kind' as kind,
    entry ->> 'card' as card_id,
    entry ->> 'content_hash' as content_hash,
    entry ->> 'identity' as identity,
    entry ->> 'family' as family,
    entry ->> 'author' as author,
    entry ->> 'author_family' as author_family,
    entry ->> 'verdict' as verdict,
    entry ->> 'reason' as reason,
    (entry ->> 'cost_usd')::double as cost_usd,
    (entry ->> 'tokens')::bigint as tokens,
    entry
from entries
