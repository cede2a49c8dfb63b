-- Whatever looks like a number on each page, in either reading of its text.
select
    contents.content_id,
    {{ figure_tokens(both_readings('contents')) }} as tokens
from {{ ref('stg_raw__contents') }} as contents
where contents.content_id in (select content_id from {{ ref('int_pages') }} where has_page_text)
