-- What the answers so far say about the whole plan. Python sets the snapshot.
{% set z = var('z') ~ '::double' %}
{% set z_of_80_percent_power = 0.8416 %}
{% set difference = 0.1 %}

with answers as (
    select * from {{ ref('int_answers') }}
    where snapshot = getvariable('snapshot') and status = 'OK' and not is_imported
),

planned as (
    select count(distinct {{ cluster_id('questions') }}) as planned_entities
    from {{ ref('int_questions') }} as questions
),

asked as (
    select
        engine,
        count(*) as answers,
        count(distinct cluster_id) as entities
    from answers
    group by engine
),

cited as (
    select
        answers.engine,
        count(*) as citations
    from {{ ref('int_citations') }} as citations
    inner join answers on citations.answer_id = answers.answer_id
    group by answers.engine
),

pairs as (
    select
        results.*,
        claims.claim,
        -- A page not yet fetched may prove live.
        coalesce(results.page_class, 'live') = 'live' as is_to_judge
    from {{ ref('int_pair_results') }} as results
    inner join {{ ref('int_claims') }} as claims on results.claim_id = claims.claim_id
    where results.answer_id in (select answer_id from answers)
),

-- A judge reads one claim and one page once, however many answers hold them.
repeated as (
    select coalesce(count(distinct [claim, coalesce(content_id, url)]) / nullif(count(*), 0), 1) as distinct_share
    from pairs
    where is_to_judge
),

clusters as (
    select
        engine,
        count(*) as pairs,
        count(*) filter (where is_to_judge) as pairs_to_judge,
        count(*) filter (where has_figure and is_passing) as k,
        count(is_passing) filter (where has_figure) as n
    from pairs
    group by engine, cluster_id
),

bound as (
    select
        engine,
        sum(pairs) as pairs,
        sum(pairs_to_judge) as pairs_to_judge
    from clusters
    group by engine
),

rates as (
    {{ clustered_proportions('clusters', ['engine']) }}
),

-- Each entity still to come is taken to tell as much as one of the pilot's did.
scaled as (
    select
        asked.engine,
        planned.planned_entities,
        rates.n_effective / asked.entities as n_per_entity,
        n_per_entity * planned.planned_entities as n_planned,
        -- The middle of the interval, since a small pilot at 0% or 100% does not show that nothing varies.
        (rates.cluster_ci_low + rates.cluster_ci_high) / 2 as likely_rate
    from asked
    cross join planned
    left join rates on asked.engine = rates.engine
)

select
    asked.engine,
    asked.answers,
    coalesce(cited.citations, 0) as citations,
    coalesce(bound.pairs, 0)::bigint as pairs,
    coalesce(bound.pairs_to_judge, 0)::bigint as pairs_to_judge,
    repeated.distinct_share,
    scaled.planned_entities,
    (
        {{ wilson_bound('scaled.likely_rate', 'scaled.n_planned', '+') }}
        - {{ wilson_bound('scaled.likely_rate', 'scaled.n_planned', '-') }}
    ) / 2 as margin,
    ceil(
        2 * scaled.likely_rate * (1 - scaled.likely_rate)
        * pow(({{ z }} + {{ z_of_80_percent_power }}) / {{ difference }}, 2) / scaled.n_per_entity
    )::bigint as entities_needed
from asked
cross join repeated
inner join scaled on asked.engine = scaled.engine
left join cited on asked.engine = cited.engine
left join bound on asked.engine = bound.engine
