{# What a number is the number of, so that a page's profit is not said to differ from a claim's revenue. #}

{# The columns that are read from a number's clause. They follow surroundings_of, and need step_meanings. #}
{% macro subject_of(number) -%}
    {%- set before, after = 'right(' ~ number ~ '.before, 60)', 'left(' ~ number ~ '.after, 40)' %}
    {%- set clause_end = '(?:\\b\\d[\\d,.]*|[,;(]| and | but )' %}
    -- A clause ends at a comma, a conjunction or another number, but not at "Q3" or the other end of a range.
    regexp_replace(regexp_replace({{ before }}, '\S*\d(?:[-–]| to )$', ''), '(?s)^.*{{ clause_end }}', '') as lead_in,
    regexp_replace(regexp_replace({{ after }}, '^(?:[-–]| to )\D?[\d,.]+', ''), '(?s){{ clause_end }}.*', '') as lead_out,
    lower(lead_in || lead_out) as clause,
    -- "Aged 84", "She was 84.", "the senator, 84," and "84-year-old".
    {{ number }}.kind = 'number' and {{ number }}.value < 120 and regexp_matches(
        lower({{ before }} || '#' || {{ after }}),
        '\bage(?:d| of)? #|\bs?he (?:is|was) #(?:[.,;]|$)|\pL, #, |#[- ]years?[- ]old'
    ) as is_age,
    if(is_age, ['measure:age'], list_transform(
        regexp_extract_all(clause, '\b{{ any_of('measure_words', 'regexp_escape(lower(words))') }}\b'),
        lambda words: step_meanings.meaning_of[words]
    )) as meanings,
    -- The last name before it: the Pro of "Acme's Pro plan costs".
    list_filter(
        regexp_extract_all(lead_in, '\b\p{Lu}\pL+'),
        lambda word: not regexp_full_match(lower(word), '{{ stop_word_pattern() }}|{{ month_pattern() }}')
            and step_meanings.meaning_of[lower(word)] is null
    )[-1] as owner,
    -- "62% of teenagers". After "of the", two wordings are too often of one thing.
    {{ number }}.kind = 'percent' and lead_out like ' of %' and lead_out not like ' of the %' as is_share_of_group,
    nullif(regexp_extract(clause, '\b(?:in|for) {{ month_pattern() }}', 1), '') as for_month,
    case
        when regexp_matches(lead_in, '\bby $') then 'change'
        when regexp_matches(lead_in, '\b(?:from|to|at|is|are|was|were) $') then 'level'
        when ends_with(lead_in, 'out of ') then 'scale'
    end as role
{%- endmacro %}


{# Columns that end in `other_subject`: why two numbers are plainly of different things, or null if nothing shows it. #}
{% macro other_subject_of(claimed, on_page) -%}
    -- The aspects, such as the period, in which each has a meaning that the other lacks.
    {%- for one, other in [(claimed, on_page), (on_page, claimed)] %}
        list_transform(
            list_filter({{ one }}.meanings, lambda meaning: not list_contains({{ other }}.meanings, meaning)),
            -- "Serves 300 customers" and "has 500 customers" are of one thing.
            lambda meaning: if(meaning = 'part:use' and counts_the_same, null, split_part(meaning, ':', 1))
        ) as only_{{ one }},
    {%- endfor %}
    case
        when has_month or has_partner then null
        when not contains(lower({{ on_page }}.sentence), lower({{ claimed }}.owner))
            and not contains(lower({{ claimed }}.claim), lower({{ on_page }}.owner))
            then 'another name'
        -- These measure nothing.
        when {{ claimed }}.kind = 'year' or {{ claimed }}.is_label or {{ claimed }}.is_ordinal then null
        when list_has_any(only_{{ claimed }}, only_{{ on_page }})
            or list_contains(only_{{ claimed }} || only_{{ on_page }}, 'part')
            then 'another measure'
        when {{ claimed }}.for_month != {{ on_page }}.for_month then 'another month'
        when {{ claimed }}.role != {{ on_page }}.role then 'a change against a level'
        when {{ on_page }}.role = 'scale' and {{ claimed }}.role is null then 'the top of a scale'
        when {{ claimed }}.is_share_of_group and {{ on_page }}.is_share_of_group
            and not list_contains({{ on_page }}.stems_after, {{ claimed }}.stems_after[1])
            and not list_contains({{ claimed }}.stems_after, {{ on_page }}.stems_after[1])
            then 'another group'
    end as other_subject
{%- endmacro %}
