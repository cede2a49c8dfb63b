{{ config(materialized='ephemeral') }}

select map(list(lower(words)), list(lower(aspect || ':' || meaning))) as meaning_of
from {{ ref('measure_words') }}
where lower(aspect) != 'filler'
