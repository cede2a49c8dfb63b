with checks as (
    select
        ledger.entry_number,
        ledger.recorded_at,
        ledger.card_id,
        cards.card_type,
        ledger.content_hash,
        ledger.identity,
        ledger.family,
        ledger.entry ->> 'method' as method,
        ledger.verdict,
        ledger.reason,
        ledger.cost_usd,
        lower(ledger.identity) != lower(ledger.author) as is_independent,
        ledger.family != ledger.author_family as is_other_family,
        ledger.content_hash != coalesce(cards.content_hash, '') as is_stale
    from {{ ref('stg_raw__ledger') }} as ledger
    left join {{ ref('stg_raw__cards') }} as cards on ledger.card_id = cards.card_id
    where ledger.kind = 'check'
)

select
    *,
    is_independent and entry_number = min(entry_number) over (partition by card_id, is_independent) as is_first_check,
    -- Editing the card does not close a failure: only a later pass by someone other than the author does.
    verdict = 'fail' and card_type is not null
    and entry_number > coalesce(max(
        entry_number) filter (
        where is_independent
        and verdict = 'pass'
    ) over (partition by card_id), 0)
        as is_open_failure
from checks
