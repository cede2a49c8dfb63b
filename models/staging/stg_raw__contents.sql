-- A view: so many models read it that writing it into each would take longer.
{{ config(materialized='view') }}

select
    content_id,
    media,
    title,
    coalesce(visible_text, '') as visible_text,
    spaced_lines,
    embeds,
    coalesce(has_password_field, false) as has_password_field,
    coalesce(is_truncated, false) as is_truncated,
    gzipped_body is not null as has_body
from {{ source('raw', 'contents') }}
