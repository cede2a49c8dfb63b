-- A view, because the queues must see a fetch as soon as it lands.
{{ config(materialized='view') }}

select * replace ({{ clean_url('url') }} as url)
from {{ ref('stg_raw__fetches') }}
