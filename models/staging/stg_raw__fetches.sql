select
    fetch_id,
    url,
    round_kind,
    round_date,
    pass,
    fetched_at,
    landed_at,
    http_status,
    headers::json as headers,
    redirects,
    final_url,
    retry_after_seconds,
    error_kind,
    error,
    content_id,
    coalesce(is_cut_short, false) as is_cut_short
from {{ source('raw', 'fetches') }}
