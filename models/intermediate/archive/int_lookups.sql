-- An archived error shows no page, and a redirect may have led to one or to an error. Older look-ups did not read
-- the captures' statuses, so they leave it open too.
select
    url,
    status,
    first_captured_at,
    last_captured_at,
    best_capture,
    looked_up_at,
    case when status in ('captured', 'never_captured') then status = 'captured' end as is_captured,
    case
        when best_capture = 'page' then true
        when best_capture = 'error' or status = 'never_captured' then false
    end as has_existed
from {{ ref('stg_raw__lookups') }}
qualify row_number() over (partition by url order by status = 'unresolved' asc, looked_up_at desc, lookup_id asc) = 1
