{{ config(materialized='ephemeral') }}

with claims as (
    select distinct claim, claim as sentence from {{ ref('step_readings') }}
),

tokens as (
    {{ tokens_in_place('claims') }}
),

numbers as (
    {{ with_values('tokens') }}
),

described as (
    select * from numbers
    -- "One" and "second" are too often no numbers.
    where
        not is_second_reading and not regexp_matches(lower(token), '^one$|(?:st|second|third|th)$')
        -- The 19 of "2018–19" is part of a year.
        and not (regexp_matches(before, '\b(?:19|20)\d\d[–/-]$') and regexp_full_match(token, '\d\d'))
)

select
    claim,
    row_number() over (partition by claim order by position, value) as number_id,
    position,
    case when is_figure then 'figure' else 'number' end as detail_kind,
    figure,
    kind,
    currency,
    value,
    tolerance,
    is_figure,
    is_spelled,
    {{ surroundings_of('described') }},
    {{ subject_of('described') }}
from described
cross join {{ ref('step_meanings') }} as step_meanings
