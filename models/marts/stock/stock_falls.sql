-- Falls that an edit would otherwise hide: the anchor has since been given other terms, or removed.
{% set terms = ['falls_when', 'key', 'url', 'span'] %}

with cards as (
    select * from {{ ref('int_cards') }}
),

named as (
    select falls.* replace (coalesce(renamed.card_id, falls.card_id) as card_id)
    from {{ ref('stg_raw__falls') }} as falls
    left join {{ ref('int_renamed_cards') }} as renamed on falls.card_id = renamed.old_id
    where falls.content_hash not in (select content_hash from cards)
),

-- A text may have been seen to fall more than once. Its first edition counts, or else the build.
falls as (
    select * from named
    qualify row_number() over (partition by card_id, content_hash order by edition is null, seen_at, fall_id) = 1
),

compared as (
    select
        falls.*,
        cards.card_id is null as is_removed,
        {% for term in terms %}
            falls.card ->> '{{ term }}' as old_{{ term }},
            cards.card ->> '{{ term }}' as new_{{ term }},
        {% endfor %}
        -- The span of a measured anchor only describes it.
        if(old_url is not null, old_span, null) as tested_span,
        list_filter([
            if(old_falls_when is distinct from new_falls_when, 'falls_when', null),
            if(old_key is distinct from new_key, 'key', null),
            if(old_url is distinct from new_url, 'url', null),
            if(old_url is not null and old_span is distinct from new_span, 'span', null)
        ], lambda term: term is not null) as moved
    from falls
    left join cards on falls.card_id = cards.card_id
)

-- Texts that fell on the same terms are one fall.
select
    card_id,
    content_hash,
    card ->> 'title' as title,
    seen_at,
    edition,
    is_removed,
    moved,
    {% for term in terms %}
        old_{{ term }},
        new_{{ term }},
    {% endfor %}
    card
from compared
where moved != []
qualify row_number() over (
        partition by card_id, old_falls_when, old_key, old_url, tested_span order by edition is null, seen_at, fall_id
    ) = 1
