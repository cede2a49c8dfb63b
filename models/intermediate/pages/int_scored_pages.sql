-- The page that each snapshot's citations of a URL are scored against.
with cited as (
    select distinct
        snapshot,
        url
    from {{ ref('int_citations') }}
)

select
    cited.snapshot,
    cited.url,
    coalesce(pages.page_id, {{ stable_id('u', ["'score'", 'cited.snapshot', 'cited.url']) }}) as page_id,
    pages.fetch_id,
    pages.round_date,
    pages.page_class,
    coalesce(pages.reason, 'not_fetched') as reason,
    pages.is_gone,
    pages.partial_reason,
    pages.is_redirected_to_home,
    case when pages.has_page_text then pages.content_id end as content_id
from cited
left join {{ ref('int_pages') }} as pages on cited.url = pages.url and {{ could_serve('pages', 'cited.snapshot') }}
qualify row_number() over (
        partition by cited.snapshot, cited.url order by {{ best_round_first('pages', 'cited.snapshot') }}
    ) = 1
