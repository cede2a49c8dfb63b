{{ config(materialized='ephemeral') }}

select distinct
    reading_id,
    claim,
    content_id,
    is_cited,
    hints
from due
