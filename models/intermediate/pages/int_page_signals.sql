-- The phrases of seeds/page_rules.csv that each distinct body shows, each in the place where it counts.
{% set rules = [
    'bot_challenge title', 'bot_challenge text', 'bot_challenge embeds', 'soft_404 title', 'soft_404 text',
    'parked text', 'login title', 'login text', 'paywall text'
] %}

with phrases as (
    select
        lower(reason || ' ' || place) as rule,
        -- Whole words only, with either kind of apostrophe and any white space.
        case when regexp_matches(phrase, '^\w') then '\b' else '' end
        || replace(regexp_replace(regexp_escape(lower(phrase)), '\\?[\x27’]', '[''’]', 'g'), '\ ', '\s+')
        || case when regexp_matches(phrase, '\w$') then '\b' else '' end as pattern
    from {{ ref('page_rules') }}
),

patterns as (
    select
        {% for rule in rules %}
            -- Without phrases, a pattern that nothing matches.
            '(?i)(' || coalesce(string_agg(pattern, '|' order by pattern) filter (where rule = '{{ rule }}'), '\z.') || ')'
                as {{ rule | replace(' ', '_') }}{{ ',' if not loop.last }}
        {% endfor %}
    from phrases
),

contents as (
    select
        content_id,
        media,
        is_truncated,
        has_password_field,
        embeds,
        title,
        length(visible_text) as text_length,
        left(visible_text, {{ var('paywall_opening_characters') }}) as opening,
        concat_ws(chr(10), title, left(visible_text, {{ var('soft_404_opening_characters') }})) as title_and_start
    from {{ ref('stg_raw__contents') }}
)

select
    contents.content_id,
    contents.media,
    contents.is_truncated,
    contents.title,
    contents.text_length,
    case
        when contents.text_length < {{ var('challenge_max_characters') }}
            then coalesce(
                nullif(regexp_extract(contents.title, patterns.bot_challenge_title), ''),
                nullif(regexp_extract(contents.opening, patterns.bot_challenge_text), ''),
                nullif(regexp_extract(contents.embeds, patterns.bot_challenge_embeds), '')
            )
    end as challenge_phrase,
    -- A long page that opens with these words is an article about them. A title's phrase must be a whole part of it.
    case
        when contents.text_length < {{ var('soft_404_max_characters') }}
            then coalesce(
                nullif(regexp_extract(contents.title_and_start, patterns.soft_404_text), ''),
                nullif(regexp_extract(
                    contents.title, '(?:^|[|:·•–—]|\s-)\s*' || patterns.soft_404_title || '\s*(?:[|:·•–—(!.]|-\s|$)', 1
                ), '')
            )
    end as soft_404_phrase,
    case
        when contents.text_length < {{ var('parked_max_characters') }}
            then nullif(regexp_extract(concat_ws(chr(10), contents.title, contents.opening), patterns.parked_text), '')
    end as parked_phrase,
    case
        when contents.text_length < {{ var('login_max_characters') }}
            then coalesce(
                -- Some ask for the address first, and have no password field yet.
                nullif(case
                    when contents.has_password_field then regexp_extract(contents.title, patterns.login_title)
                    when contents.text_length < {{ var('challenge_max_characters') }}
                        then regexp_extract(contents.title, '^' || patterns.login_title)
                end, ''),
                nullif(regexp_extract(contents.opening, patterns.login_text), '')
            )
    end as login_phrase,
    nullif(regexp_extract(contents.opening, patterns.paywall_text), '') as paywall_phrase
from contents
cross join patterns
