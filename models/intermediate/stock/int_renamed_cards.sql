-- A name that is gone belongs to the card that has had the same text under another.
with cards as (
    select * from {{ ref('int_cards') }}
),

stocks as (
    select * from {{ ref('stg_raw__stocks') }}
),

ledger as (
    select arg_max(ledger, landed_at) as entries from stocks
),

-- Every text that is known to have stood under a name.
versions as (
    select unnest(from_json(cards, '[{"id": "varchar", "content_hash": "varchar"}]'), recursive := true) from stocks
    union
    select unnest(from_json(entries, '[{"card": "varchar", "content_hash": "varchar"}]'), recursive := true) from ledger
    union
    select card_id, content_hash from {{ ref('stg_raw__falls') }}
)

select
    earlier.id as old_id,
    min(later.id) as card_id
from versions as earlier
inner join versions as later on earlier.content_hash = later.content_hash
where earlier.id not in (select card_id from cards) and later.id in (select card_id from cards)
group by earlier.id
