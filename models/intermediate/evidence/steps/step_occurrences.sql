{{ config(materialized='ephemeral') }}

with sought as (
    select
        readings.reading_id,
        readings.content_id,
        numbers.*,
        -- "About 500" may be 480, and "over 500" may be 540.
        least(
            numbers.value * if(numbers.kind = 'year', 0, {{ var('hedge_tolerance') }}),
            -- "About 90%" may be 87%, but "about 92%" may not.
            case when numbers.hedge = 'about' then {{ round_step('numbers.value') }} end
        ) as leeway,
        numbers.value - greatest(numbers.tolerance, if(numbers.hedge in ('about', 'under'), leeway, 0)) as lowest,
        numbers.value + greatest(numbers.tolerance, if(numbers.hedge in ('about', 'over'), leeway, 0)) as highest
    from {{ ref('step_readings') }} as readings
    inner join {{ ref('step_claim_numbers') }} as numbers on readings.claim = numbers.claim
    where readings.is_cited or numbers.is_figure
),

tokens as (
    select
        content_id,
        place,
        length(sentence) < {{ var('short_line_characters') }} as is_short,
        unnest(regexp_extract_all(sentence, '{{ number_pattern() }}')) as token
    from {{ ref('step_sentences') }}
    where content_id in (select content_id from sought)
),

-- The first 200 places, so that a table which repeats one number is not read once for each claim.
-- min(place, 200) would set aside room for 200 places for every token.
places as (
    select
        content_id,
        token,
        list_sort(list({ 'place': place, 'is_short': is_short }))[:200] as places
    from tokens
    group by content_id, token
),

on_page as (
    {{ with_values('places') }}
)

select
    sought.reading_id,
    sought.content_id,
    sought.number_id,
    sought.is_figure,
    on_page.token,
    on_page.figure,
    not on_page.is_spelled and sought.value = on_page.value as is_exact,
    unnest(on_page.places, recursive := true)
from on_page
inner join sought on on_page.content_id = sought.content_id and on_page.value between sought.lowest and sought.highest
where
    {{ is_same_kind('sought', 'on_page') }}
    -- A small count is not rounded: 4 is not 4.4.
    and (sought.is_figure or sought.hedge is not null or sought.kind != 'number' or sought.value = on_page.value)
