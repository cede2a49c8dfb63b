-- The claims and evidence that one local model has not scored. Python sets `local_model` to its name.
with sampled as (
    select
        {{ entailment_id("getvariable('local_model')::varchar", 'claims.claim', 'findings.evidence') }}
            as entailment_id,
        claims.claim,
        nullif(findings.evidence, '') as evidence,
        sampled.sample_order
    from {{ ref('int_findings') }} as findings
    inner join {{ ref('int_judge_sample') }} as sampled on findings.pair_id = sampled.pair_id
    inner join {{ ref('int_claims') }} as claims on sampled.claim_id = claims.claim_id
)

select
    entailment_id,
    claim,
    evidence,
    -- In the sample's own order, so that a run that is cut short has still seen a random part.
    min(sample_order) as place
from sampled
where entailment_id not in (select entailment_id from {{ ref('stg_raw__entailments') }})
group by entailment_id, claim, evidence
