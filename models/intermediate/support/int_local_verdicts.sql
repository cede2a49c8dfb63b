-- A score counts only if the judge's present model gave it, for the pair's present claim and evidence.
with judges as (
    select
        judge,
        arg_max(model, chosen_at) as model
    from {{ ref('stg_raw__local_judges') }}
    group by judge
),

wanted as (
    select
        findings.pair_id,
        findings.finding,
        findings.support_score,
        judges.judge,
        coalesce(findings.evidence, '') != '' as has_evidence,
        {{ entailment_id('judges.model', 'claims.claim', 'findings.evidence') }} as entailment_id
    from {{ ref('int_findings') }} as findings
    cross join judges
    inner join {{ ref('int_pairs') }} as pairs on findings.pair_id = pairs.pair_id
    inner join {{ ref('int_claims') }} as claims on pairs.claim_id = claims.claim_id
    where pairs.page_class = 'live'
),

scored as (
    select
        wanted.*,
        entailments.scored_at,
        case
            when wanted.has_evidence then entailments.score
            -- The silence of any other page shows nothing: it may be in another language, or read only in part.
            when wanted.finding = 'missing' then 0
        end as score
    from wanted
    inner join {{ ref('stg_raw__entailments') }} as entailments on wanted.entailment_id = entailments.entailment_id
),

-- A model's probabilities crowd at 0 and 1. As log odds, from 1:1000 to 1000:1, they spread as support_score does.
spread as (
    select
        *,
        case
            when score <= 1 / 1001 then 0
            when score >= 1000 / 1001 then 1
            else 0.5 + log10(score / (1 - score)) / 6
        end as spread_score
    from scored
)

select
    pair_id,
    judge,
    entailment_id,
    scored_at,
    score,
    (spread_score + coalesce(support_score, 0)) / 2 as combined_score,
    case
        when score is null then null
        when has_evidence and score >= {{ var('min_entailment_score') }} then 'SUPPORTED'
        else 'UNSUPPORTED'
    end as stated_label,
    case when score is null then 'unusable' else 'usable' end as status,
    case
        when not has_evidence then 'No evidence was found on the page to show the model.'
        when score is null then 'The claim is too long for the model.'
    end as note
from spread
