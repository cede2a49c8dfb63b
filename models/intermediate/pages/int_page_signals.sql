-- The phrases of seeds/page_rules.csv that each distinct body shows, each in the place where it counts.
-- Every reason reads all three places: title, text and embeds.
-- depends_on: {{ ref('int_fetches') }}
{{ config(materialized='cached', wanted='int_fetches', key='content_id') }}

with contents as (
    select
        content_id,
        media,
        is_truncated,
        has_password_field,
        title,
        length(visible_text) as text_length,
        lower(embeds) as embeds,
        lower(title) as heading,
        lower(left(visible_text, {{ var('paywall_opening_characters') }})) as opening,
        left(opening, {{ var('soft_404_opening_characters') }}) as first_screen
    from {{ ref('stg_raw__contents') }}
    where content_id in (select content_id from due)
)

select
    content_id,
    media,
    is_truncated,
    title,
    text_length,
    case
        when text_length < {{ var('challenge_max_characters') }}
            then coalesce(
                    {{ phrase_in('heading', page_phrases('bot_challenge', 'title')) }},
                    {{ phrase_in('opening', page_phrases('bot_challenge', 'text')) }},
                    {{ phrase_in('embeds', page_phrases('bot_challenge', 'embeds')) }}
                )
    end as challenge_phrase,
    -- A long page that opens with these words is an article about them.
    case
        when text_length < {{ var('soft_404_max_characters') }}
            then coalesce(
                    {{ phrase_in('heading', page_phrases('soft_404', 'text')) }},
                    {{ phrase_in('first_screen', page_phrases('soft_404', 'text')) }},
                    -- In a title, "404" must be a whole part, as in "404 | Acme" and not "404 Media".
                    nullif(regexp_extract(
                        heading,
                        '(?:^|[|:·•–—]|\s-)\s*({{ page_phrases('soft_404', 'title') }})\s*(?:[|:·•–—(!.]|-\s|$)',
                        1
                    ), ''),
                    {{ phrase_in('embeds', page_phrases('soft_404', 'embeds')) }}
                )
    end as soft_404_phrase,
    case
        when text_length < {{ var('parked_max_characters') }}
            then coalesce(
                    {{ phrase_in('heading', page_phrases('parked', 'title')) }},
                    {{ phrase_in('concat_ws(chr(10), heading, opening)', page_phrases('parked', 'text')) }},
                    {{ phrase_in('embeds', page_phrases('parked', 'embeds')) }}
                )
    end as parked_phrase,
    case
        when text_length < {{ var('login_max_characters') }}
            then coalesce(
                    case
                        when has_password_field then {{ phrase_in('heading', page_phrases('login', 'title')) }}
                        -- Some ask for the address first, and have no password field yet.
                        when text_length < {{ var('challenge_max_characters') }}
                            then {{ phrase_in('heading', '^' ~ page_phrases('login', 'title')) }}
                    end,
                    {{ phrase_in('opening', page_phrases('login', 'text')) }},
                    {{ phrase_in('embeds', page_phrases('login', 'embeds')) }}
                )
    end as login_phrase,
    coalesce(
        {{ phrase_in('heading', page_phrases('paywall', 'title')) }},
        {{ phrase_in('opening', page_phrases('paywall', 'text')) }},
        {{ phrase_in('embeds', page_phrases('paywall', 'embeds')) }}
    ) as paywall_phrase
from contents
