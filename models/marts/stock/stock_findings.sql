with ledger as (
    select * from {{ ref('int_ledger') }}
)

select
    findings.entry_number,
    findings.recorded_at,
    findings.entry ->> 'about' as about,
    findings.card_id,
    findings.identity,
    findings.family,
    findings.verdict,
    findings.reason,
    {{ finding_status('findings.verdict', 'answers.verdict') }} as status,
    answers.identity as answered_by,
    answers.reason as answer
from ledger as findings
left join ledger as answers
    on answers.kind = 'resolution' and findings.entry_number = (answers.entry ->> 'finding')::integer
where findings.kind = 'finding'
