select
    wanted.url,
    wanted.is_sampled,
    wanted.is_gone,
    lookups.status,
    lookups.first_captured_at,
    lookups.last_captured_at,
    case
        when not wanted.is_gone then null
        when lookups.has_existed then 'once existed'
        when not lookups.has_existed then 'no record that it ever did'
        else 'unknown'
    end as history,
    lookups.looked_up_at,
    lookups.best_capture
from {{ ref('int_archive_sample') }} as wanted
inner join {{ ref('int_lookups') }} as lookups on wanted.url = lookups.url
