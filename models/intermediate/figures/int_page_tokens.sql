-- Whatever looks like a number on each page, in either reading of its text.
-- depends_on: {{ ref('int_pages') }}
{{ config(materialized='cached', wanted='int_pages', key='content_id') }}

select
    contents.content_id,
    {{ figure_tokens(both_readings('contents')) }} as tokens
from {{ ref('stg_raw__contents') }} as contents
where contents.content_id in (select content_id from due)
