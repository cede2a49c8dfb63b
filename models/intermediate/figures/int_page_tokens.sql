-- Whatever looks like a number on each page.
-- depends_on: {{ ref('int_pages') }}
{{ config(materialized='cached', wanted='int_pages', key='content_id') }}

with pages as (
    {{ page_texts('due') }}
)

select
    content_id,
    {{ figure_tokens('text') }} as tokens
from pages
