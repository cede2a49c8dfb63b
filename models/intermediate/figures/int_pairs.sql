with bound as (
    select
        answer_id,
        claim_id,
        url,
        min(way) as cited_by
    from {{ ref('int_references') }}
    where unbound_reason is null and url != ''
    group by answer_id, claim_id, url
),

figured as (
    select distinct claim_id from {{ ref('int_claim_figures') }}
    where is_figure
),

pairs as (
    select
        {{ stable_id('p', ['bound.claim_id', 'bound.url']) }} as pair_id,
        bound.*,
        answers.snapshot,
        answers.engine,
        answers.cluster_id,
        figured.claim_id is not null as has_figure,
        pages.* exclude (snapshot, url)
    from bound
    inner join {{ ref('int_answers') }} as answers on bound.answer_id = answers.answer_id
    inner join {{ ref('int_scored_pages') }} as pages on answers.snapshot = pages.snapshot and bound.url = pages.url
    left join figured on bound.claim_id = figured.claim_id
)

select
    *,
    -- One order serves the judge's sample and people's, so that the smaller lies inside the larger.
    {{ seeded_draw(var('judge_seed'), ['pair_id']) }} as sample_order
from pairs
