-- A view: so many models read it that writing it into each would take longer.
{{ config(materialized='view') }}

select
    content_id,
    -- Cached models read a page again when this changes. A body has one text, so the body's id serves.
    content_id as text_id,
    rowid as storage_place,
    media,
    title,
    coalesce(visible_text, '') as visible_text,
    spaced_lines,
    embeds,
    coalesce(has_password_field, false) as has_password_field,
    coalesce(is_truncated, false) as is_truncated,
    gzipped_body is not null as has_body
from {{ source('raw', 'contents') }}
