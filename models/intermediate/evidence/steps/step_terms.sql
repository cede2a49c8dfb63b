{{ config(materialized='ephemeral') }}

-- Numbers are details of their own, unless they are part of a word such as HbA1c.
with claims as (
    select distinct
        claim,
        regexp_replace(claim, '(?:{{ number_pattern() }})(?:(?:st|nd|rd|th)\b)?|(\b[A-Za-z]+\d\w*)', '\1 ', 'g')
            as wording
    from {{ ref('step_readings') }}
),

words as (
    select
        claim,
        unnest({{ word_list('wording') }}) as word
    from claims
),

stems as (
    select
        claim,
        {{ stem_of('word') }} as term,
        list({{ word_key('word') }}) as written,
        max(case
            when word in (select lower(word) from {{ ref('common_words') }}) then {{ var('common_word_weight') }}
            else 1
        end) as weight,
        bool_or(contains(claim, word)) as is_plain,
        bool_and(word not like '%ed' and step_meanings.meaning_of[word] is null) as may_name_a_thing
    from words
    cross join {{ ref('step_meanings') }} as step_meanings
    where not regexp_full_match(word, '{{ stop_word_pattern() }}|\d*|.')
    group by claim, term
)

select
    claim,
    term,
    weight::decimal(4, 2) as weight,
    -- Written in lower case, so it says what happened and not only to whom.
    is_plain,
    -- A page may well have another word for a verb or a measure.
    is_plain and may_name_a_thing and weight = 1 as names_a_thing,
    -- Stemming a claim's few words both ways is far cheaper than stemming every word of a page.
    list_distinct(written || list_transform(
        ['', 'e', 's', 'es', 'ed', 'ing', 'y', 'ly', 'ies', 'ied', 'er', 'ers', 'al', 'ion', 'a', 'an'],
        lambda ending: {{ word_key('term || ending') }}
    )) as keys
from stems
