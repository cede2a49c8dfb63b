with checks as (
    select
        ledger.entry_number,
        ledger.recorded_at,
        ledger.card_id,
        coalesce(cards.card_type, 'removed') as card_type,
        ledger.content_hash,
        ledger.identity,
        ledger.family,
        ledger.entry ->> 'method' as method,
        ledger.verdict,
        ledger.reason,
        ledger.cost_usd,
        lower(ledger.identity) != lower(ledger.author) as is_independent,
        not list_has_any(string_split(ledger.family, ', '), string_split(ledger.author_family, ', '))
            as is_other_family,
        ledger.content_hash != coalesce(cards.content_hash, '') as is_stale
    from {{ ref('int_ledger') }} as ledger
    left join {{ ref('int_cards') }} as cards on ledger.card_id = cards.card_id
    where ledger.kind = 'check'
)

select
    *,
    is_independent and entry_number = min(entry_number) over (partition by card_id, is_independent) as is_first_check,
    -- Only a later pass by someone other than the author closes a failure. While the text that failed is the card's
    -- text, the pass must be of that text.
    verdict = 'fail' and card_type != 'removed' and not exists (
        select 1 from checks as passes
        where
            passes.card_id = checks.card_id and passes.entry_number > checks.entry_number
            and passes.is_independent and passes.verdict = 'pass' and (checks.is_stale or not passes.is_stale)
    ) as is_open_failure
from checks
