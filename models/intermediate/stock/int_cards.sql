-- A view, because queue_fetches must see an anchor as soon as it lands.
{{ config(materialized='view') }}

with latest as (
    select arg_max(cards, landed_at) as cards from {{ ref('stg_raw__stocks') }}
),

cards as (
    select unnest(from_json(cards, '["json"]')) as card from latest
)

select
    card ->> 'id' as card_id,
    card ->> 'type' as card_type,
    card ->> 'title' as title,
    card ->> 'author' as author,
    card ->> 'family' as family,
    card ->> 'content_hash' as content_hash,
    from_json(card -> 'links', '[{"link": "varchar", "parent": "varchar"}]') as links,
    {{ clean_url("card ->> 'url'") }} as url,
    card ->> 'span' as span,
    card ->> '$.measure.key' as measure_key,
    card ->> '$.measure.field' as measure_field,
    card ->> '$.measure.comparison' as measure_comparison,
    -- A condition that can never be met tests nothing, which leaves its anchor unverified.
    if((card -> 'can_never_fall') is null, card ->> '$.measure.threshold', null)::double as measure_threshold,
    card ->> 'confirmed_by' as confirmed_by,
    card ->> '$.ending.kind' as ending,
    coalesce(json_array_length(card, '$.benefits.entries'), 0) as benefit_entries,
    coalesce(json_array_length(card, '$.costs.entries'), 0) as cost_entries,
    card
from cards
