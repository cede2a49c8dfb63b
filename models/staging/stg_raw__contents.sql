select
    content_id,
    media,
    title,
    coalesce(visible_text, '') as visible_text,
    spaced_lines,
    embeds,
    coalesce(has_password_field, false) as has_password_field,
    coalesce(is_truncated, false) as is_truncated
from {{ source('raw', 'contents') }}
