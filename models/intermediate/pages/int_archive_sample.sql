-- The URLs to look up in the Wayback Machine: a seeded sample, and every one that is gone.
with urls as (
    select
        url,
        coalesce(bool_or(is_gone), false) as is_gone
    from {{ ref('int_scored_pages') }}
    where regexp_matches(url, '(?i)^https?://') and reason != 'private_address'
    group by url
)

select
    url,
    is_gone,
    row_number() over (order by {{ seeded_draw(var('archive_seed'), ['url']) }}, url)
    <= {{ var('archive_sample_size') }} as is_sampled
from urls
qualify is_sampled or is_gone
