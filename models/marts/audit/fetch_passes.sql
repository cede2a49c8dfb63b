with cited as (
    select distinct
        citations.snapshot,
        unnest([citations.engine, 'all']) as engine,
        pages.page_id
    from {{ ref('int_citations') }} as citations
    inner join {{ ref('int_scored_pages') }} as pages
        on citations.snapshot = pages.snapshot and citations.url = pages.url
),

passes as (
    select
        page_id,
        improving_passes,
        unnest(passes) as pass
    from {{ ref('int_pages') }}
    where round_kind = 'score'
)

select
    cited.snapshot,
    cited.engine,
    passes.pass,
    count(*) as urls_tried,
    count(*) filter (where passes.pass > 1 and list_contains(passes.improving_passes, passes.pass)) as urls_moved
from cited
inner join passes on cited.page_id = passes.page_id
group by cited.snapshot, cited.engine, passes.pass
