-- The URLs to look up in the Wayback Machine. An unresolved look-up is tried again by the next run, after the others.
with lookups as (
    select
        url,
        bool_or(status != 'unresolved') as is_resolved
    from {{ ref('stg_raw__lookups') }}
    group by url
)

select
    wanted.url,
    row_number() over (order by lookups.url is not null, md5(wanted.url)) as place
from {{ ref('int_archive_sample') }} as wanted
left join lookups on wanted.url = lookups.url
where lookups.is_resolved is not true
