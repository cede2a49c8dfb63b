select
    page_id,
    url,
    round_kind,
    round_date,
    page_class,
    reason,
    matched_phrase,
    http_status,
    final_url,
    list_transform(redirects, lambda hop: hop.status || ' ' || hop.url) as redirects,
    is_redirected_to_home,
    fetched_at,
    pass,
    attempts,
    error,
    title,
    media,
    text_length,
    is_truncated,
    partial_reason,
    published_on,
    modified_on,
    overridden_by,
    override_reason,
    fetch_id,
    content_id
from {{ ref('int_pages') }}
union all by name
select
    page_id,
    url,
    'score' as round_kind,
    snapshot as round_date,
    reason,
    0 as attempts
from {{ ref('int_scored_pages') }}
where fetch_id is null
