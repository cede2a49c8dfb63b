-- The URLs to look up in the Wayback Machine. An unresolved look-up is tried again by the next run, after the others.
-- So is that of a gone URL, if the statuses of its captures were not read.
select
    wanted.url,
    row_number() over (order by lookups.url is not null, md5(wanted.url)) as place
from {{ ref('int_archive_sample') }} as wanted
left join {{ ref('int_lookups') }} as lookups on wanted.url = lookups.url
where
    lookups.url is null
    or lookups.status = 'unresolved'
    or (wanted.is_gone and lookups.is_captured and lookups.best_capture is null)
