-- The ledger, with each entry under the name that its card has now. Renaming a file must not shed its record.
with ledger as (
    select * from {{ ref('stg_raw__ledger') }}
),

cards as (
    select * from {{ ref('stg_raw__cards') }}
),

-- Every text that is known to have stood under a name.
versions as (
    select unnest(from_json(cards, '[{"id": "varchar", "content_hash": "varchar"}]'), recursive := true)
    from {{ source('raw', 'stocks') }}
    union
    select card_id, content_hash from ledger
),

renamed as (
    select
        earlier.id as old_id,
        min(later.id) as card_id
    from versions as earlier
    inner join versions as later on earlier.content_hash = later.content_hash
    where earlier.id not in (select card_id from cards) and later.id in (select card_id from cards)
    group by earlier.id
),

texts as (
    select
        content_hash,
        list(card_id order by card_id) as card_ids
    from cards
    group by content_hash
)

select
    ledger.* replace (
        case
            when list_contains(texts.card_ids, ledger.card_id) then ledger.card_id
            else coalesce(texts.card_ids[1], renamed.card_id, ledger.card_id)
        end as card_id
    )
from ledger
left join texts on ledger.content_hash = texts.content_hash
left join renamed on ledger.card_id = renamed.old_id
