-- Trials whose unit is a distinct URL, so that one cited by several engines counts once when they are pooled.
with cited as (
    select
        citations.snapshot,
        coalesce(citations.engine, 'all') as engine,
        citations.url,
        min(answers.cluster_id) as cluster_id
    from {{ ref('int_citations') }} as citations
    inner join {{ ref('int_answers') }} as answers on citations.answer_id = answers.answer_id
    group by citations.snapshot, citations.url, rollup (citations.engine)
),

url_trials as (
    select
        cited.* exclude (url),
        {% for page_class in ['live', 'dead', 'gated', 'empty', 'unreachable'] %}
            pages.page_class = '{{ page_class }}' as url_{{ page_class }},
        {% endfor %}
        pages.reason = 'robots' as url_robots,
        pages.page_class is null as url_unclassed,
        case when pages.page_class is not null then pages.is_redirected_to_home end as url_home_redirect,
        case when sampled.is_sampled then lookups.is_captured end as url_archived,
        case when lookups.url is not null then lookups.is_captured is null end as url_lookup_unresolved,
        case when pages.is_gone then lookups.has_existed end as gone_once_existed
    from cited
    inner join {{ ref('int_scored_pages') }} as pages on cited.snapshot = pages.snapshot and cited.url = pages.url
    left join {{ ref('int_archive_sample') }} as sampled on cited.url = sampled.url
    left join {{ ref('int_lookups') }} as lookups on cited.url = lookups.url
),

trials as (
    unpivot url_trials on columns(* exclude (snapshot, engine, cluster_id)) into name metric value has_held
)

select
    snapshot,
    engine,
    cluster_id,
    metric,
    count(*) filter (where has_held) as k,
    count(*) as n
from trials
group by snapshot, engine, cluster_id, metric
