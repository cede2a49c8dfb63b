-- The ledger, with each entry under the name that its card has now. Renaming a file must not shed its record.
with latest as (
    select arg_max(ledger, landed_at) as ledger from {{ ref('stg_raw__stocks') }}
),

entries as (
    select unnest(from_json(ledger, '["json"]')) as entry from latest
),

ledger as (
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
),

texts as (
    select
        content_hash,
        list(card_id order by card_id) as card_ids
    from {{ ref('int_cards') }}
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
left join {{ ref('int_renamed_cards') }} as renamed on ledger.card_id = renamed.old_id
