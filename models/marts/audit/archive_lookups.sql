with lookups as (
    select * from {{ ref('stg_raw__lookups') }}
    qualify row_number() over (partition by url order by status = 'unresolved', looked_up_at desc) = 1
)

select
    wanted.url,
    wanted.is_sampled,
    wanted.is_gone,
    lookups.status,
    lookups.first_captured_at,
    lookups.last_captured_at,
    case
        when not wanted.is_gone then null
        when lookups.status = 'captured' then 'once existed'
        when lookups.status = 'never_captured' then 'no record that it ever did'
        else 'unknown'
    end as history,
    lookups.looked_up_at
from {{ ref('int_archive_sample') }} as wanted
inner join lookups on wanted.url = lookups.url
