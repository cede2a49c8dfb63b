-- What each amount is about: whose it is, what it measures, for which period, and in which words.
{% set measure_word = any_of('measure_words', 'regexp_escape(lower(word))') %}
{% set telling = "lambda word: not regexp_full_match(lower(word), '" ~ stop_word_pattern() ~ '|' ~ measure_word ~ '|'
    ~ any_of('hedges', 'regexp_escape(lower(phrase))') ~ "|\\pL{3,}(?:ing|ly|ed)|usd|eur|gbp')" %}
{% set capitalised = "'\\b\\p{Lu}[\\pL\\pN]+'" %}

with measures as (
    select
        map(list(lower(word)), list(lower(measure))) as of_word,
        (select list(lower(word)) from {{ ref('common_words') }}) as common_words
    from {{ ref('measure_words') }}
),

read as (
    select
        amounts.*,
        amounts.column_label || ' ' || amounts.clause as wording,
        list_distinct(list_transform({{ word_list('wording') }}, lambda word: measures.of_word[word])) as measured,
        array_to_string(list_filter({{ word_list('wording') }}, lambda word: measures.of_word[word] is null), ' ')
            as other_words,
        list_filter(regexp_extract_all(wording, {{ capitalised }}), {{ telling }}) as clause_names,
        list_filter(regexp_extract_all(amounts.plain_claim, {{ capitalised }}), {{ telling }})[:2] as opening_names,
        -- A heading may have a capital on every word, so there a common word is no name.
        list_filter(
            list_filter(regexp_extract_all(amounts.heading, {{ capitalised }}), {{ telling }}),
            lambda word: not list_has_any(measures.common_words, [lower(word), rtrim(lower(word), 's')])
        ) as heading_names,
        {{ counted_words('amounts.words_after') }} as counted,
        list_distinct(list_transform({{ word_list('counted') }}, lambda word: measures.of_word[word]))
            as counted_measures
    from {{ ref('int_amounts') }} as amounts
    cross join measures
)

select
    * exclude (
        heading, column_label, plain_claim, clause, words_before, words_after, wording, measured, clause_names,
        other_words, opening_names, heading_names, counted, counted_measures
    ),
    list_filter(measured, lambda measure: measure not like 'per %') as measures,
    list_filter(measured, lambda measure: measure like 'per %') as periods,
    -- A clause that names nobody is about whoever its sentence opens with.
    list_transform(if(len(clause_names) > 0, clause_names, opening_names), lambda name: lower(name)) as names,
    list_transform(heading_names, lambda name: lower(name)) as heading_names,
    if(kind = 'number', {{ stems_of('counted') }} || counted_measures, []) as counted,
    list_distinct({{ stems_of("other_words || ' ' || array_to_string(names, ' ')") }}) as own_words,
    own_words || measures as clause_words,
    list_distinct({{ stems_of("heading || ' ' || plain_claim") }}) as sentence_words,
    {{ word_list("heading || ' ' || wording") }} || list_transform(opening_names, lambda name: lower(name))
        as words_around
from read
where is_figure or counted != '' or len(measured) > 0
