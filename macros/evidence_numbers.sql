{# How the evidence check reads the numbers of a sentence, in a claim and on a page alike. #}

{% macro small_number_words() -%}
    {%- set values = dict(number_words(), dozen=12) -%}
    {%- set ordinals = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth' -%}
    {%- for word in ordinals.split() -%}
        {%- do values.update({word: loop.index}) -%}
    {%- endfor -%}
    {{ return(values) }}
{%- endmacro %}


{# A token of the figure check, or a small number in words. #}
{% macro number_pattern() -%}
    {%- set words = small_number_words() | list -%}
    {%- set units, tens = words[:9] | join('|'), words[19:27] | join('|') -%}
    {{ figure_token_pattern() }}|\b(?i:(?:{{ tens }})[ -](?:{{ units }})|{{ words | join('|') }})\b
{%- endmacro %}


{# A query: each token in the column `sentence` of a relation, with the text on either side of it. #}
{% macro tokens_in_place(sentences) -%}
    select
        * exclude (pieces, piece),
        piece // 2 as position,
        pieces[piece] as token,
        array_to_string(pieces[greatest(piece - 5, 1):piece - 1], '') as before,
        array_to_string(pieces[piece + 1:piece + 5], '') as after
    from (
        select *, unnest(range(2, len(pieces), 2)) as piece
        from (
            select
                *,
                string_split(regexp_replace(sentence, '{{ number_pattern() }}', chr(1) || '\0' || chr(1), 'g'), chr(1))
                    as pieces
            from {{ sentences }}
        )
    )
{%- endmacro %}


{# A query: each row of `tokens` with the kind and value of each number in its token. #}
{% macro with_values(tokens) -%}
    select
        tokens.*,
        coalesce(figures.figure, tokens.token) as figure,
        coalesce(figures.kind, 'number') as kind,
        figures.currency,
        coalesce(figures.value, list_sum(list_transform(
            regexp_split_to_array(lower(tokens.token), '[ -]'), lambda word: {{ look_up(small_number_words(), 'word') }}
        ))) as value,
        coalesce(figures.tolerance, 0) as tolerance,
        coalesce(figures.is_figure, false) as is_figure,
        coalesce(figures.is_spelled, true) as is_spelled,
        coalesce(figures.is_second_reading, false) as is_second_reading
    from {{ tokens }} as tokens
    left join {{ ref('int_figures') }} as figures on tokens.token = figures.token
    where figures.token is not null or regexp_full_match(tokens.token, '[A-Za-z -]+')
{%- endmacro %}


{# Its group is the month's first three letters. #}
{% macro month_pattern() -%}
    (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b
{%- endmacro %}


{# The columns that say how a number is written into its sentence: its hedge, the word on each side, and the nearest stems. #}
{% macro surroundings_of(number) -%}
    {%- set before, after = number ~ '.before', number ~ '.after' %}
    {{ counted_words(after) }} as counted,
    {{ stems_of("regexp_replace(counted, '^(?:st|nd|rd|th)\\b', '')") }} as counted_stems,
    case
        {%- for meaning in ['about', 'over', 'under'] %}
            {%- set phrases = any_of('hedges', 'regexp_escape(lower(phrase))', "lower(meaning) = '" ~ meaning ~ "'") %}
            when regexp_matches(lower(right({{ before }}, 30)), '(?:^|\PL){{ phrases }}\.? ?(?:an? )?$') then '{{ meaning }}'
        {%- endfor %}
        when starts_with({{ after }}, '+') then 'over'
    end as hedge,
    regexp_matches(lower({{ number }}.token), '^first|^second|^third|th$') or regexp_matches({{ after }}, '^(?:st|nd|rd|th)\b') as is_ordinal,
    regexp_matches(right({{ before }}, 2), '^[ (][-−]$') as is_negative,
    {{ number }}.kind = 'year' and regexp_matches({{ after }}, '^[\x27’]?s\b') as is_decade,
    -- The month of the date that it is a day or a year in.
    {%- set month = month_pattern() %}
    coalesce(
        nullif(regexp_extract(lower(right({{ before }}, 30)), '\b{{ month }}\.?,? (?:of |\d\d?\pL{0,2},? )?$', 1), ''),
        nullif(regexp_extract(lower(left({{ after }}, 30)), '^\pL{0,2} (?:of )?{{ month }}', 1), '')
    ) as month,
    nullif(regexp_extract(lower(right({{ before }}, 30)), '(\pL+)(?: [-−]|[ -])?$', 1), '') as word_before,
    nullif(regexp_extract(lower(left({{ after }}, 30)), '^(?:st\b|nd\b|rd\b|th\b)?[ -]?(\pL+)', 1), '') as word_after,
    -- The other end of a range or a score: "310 to 320", "10-7".
    nullif(concat(
        regexp_extract(right({{ before }}, 30), '(\d[\d,.]*)(?:[-–/]| to | and | x )$', 1),
        regexp_extract(left({{ after }}, 30), '^(?:[-–/]| to | and | x )(\d+(?:[,.]\d+)*)', 1)
    ), '') as partner,
    -- It says which one and not how many: "Q3" and "GPT-4", "iPhone 16", and "in Part 2".
    {{ number }}.kind = 'number' and month is null and partner is null
    and regexp_matches(right({{ before }}, 30), '(?:\p{Lu}\pL*-?|\pL\p{Lu}\pL* |\pL \p{Lu}\pL* )$') as is_label,
    regexp_extract({{ after }}, '^(?:st|nd|rd|th|(?:[-–/]| to )\d+)\b') as suffix,
    -- A small number is shown with what it counts or numbers, as in "GPT-4" and "March 4", and a score or range whole.
    case
        when {{ number }}.is_figure or {{ number }}.kind != 'number' then {{ number }}.figure
        when is_label and suffix = '' then regexp_extract({{ before }}, '\pL+[ -]?$') || {{ number }}.figure
        when regexp_matches({{ before }}, '\p{Latin}-?$') or regexp_full_match(counted, '|st|nd|rd|th')
            then ltrim(regexp_extract({{ before }}, '\p{Latin}+-?$| \p{Lu}\p{Ll}+\.? $|\b\d+(?:[-–/]| to )$'))
                || {{ number }}.figure || suffix
        else {{ number }}.figure || counted
    end as text,
    ({{ stems_of('right(' ~ before ~ ', 60)') }})[-3:] as stems_before,
    ({{ stems_of('regexp_extract(left(' ~ after ~ ", 60), '^(?:st\\b|nd\\b|rd\\b|th\\b)?([^\\d,;(]*)', 1)") }})[:2] as stems_after
{%- endmacro %}


{# The step in which a number seems to be rounded: 100 for 500, 50 for 750, and 1 for 92. #}
{% macro round_step(value) -%}
    coalesce(list_filter(
        list_transform([1, 0.5, 0.1, 0.05, 0.01], lambda part: part * pow(10, floor(log10(nullif(abs({{ value }}), 0))))),
        lambda step: abs({{ value }} / step - round({{ value }} / step)) < 1e-6
    )[1], 0)
{%- endmacro %}


{# A name such as peso stands for several codes. #}
{% macro is_same_currency(one, other) -%}
    (contains({{ one }}.currency, {{ other }}.currency) or contains({{ other }}.currency, {{ one }}.currency))
{%- endmacro %}


{# Whether two numbers of one value would be the same figure. #}
{% macro is_same_kind(sought, on_page) -%}
    case
        when 'percent' in ({{ sought }}.kind, {{ on_page }}.kind) then {{ sought }}.kind = {{ on_page }}.kind
        when {{ sought }}.kind = 'money' and {{ on_page }}.kind = 'money'
            then {{ is_same_currency(sought, on_page) }}
        when 'money' in ({{ sought }}.kind, {{ on_page }}.kind)
            then {{ sought }}.value >= {{ var('min_money_matching_bare_number') }}
        else true
    end
    -- 2,000 users are not the year 2000.
    and ({{ sought }}.kind != 'year' or {{ on_page }}.kind = 'year')
    -- 2,000 is not a rounding of the year 2019.
    and ({{ on_page }}.kind != 'year' or {{ sought }}.value = {{ on_page }}.value)
{%- endmacro %}


{# What a number counts: the " separate sites" of "19 separate sites", and the " sites" of "19 sites in Ohio". #}
{% macro counted_words(after) -%}
    regexp_replace(
        regexp_extract({{ after }}, '^(?:st\b|nd\b|rd\b|th\b)?(?:[ -]?\p{Latin}+){0,2}'),
        '[ -]{{ stop_word_pattern() }}\b.*', ''
    )
{%- endmacro %}
