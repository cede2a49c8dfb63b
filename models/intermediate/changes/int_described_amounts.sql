-- What each amount is about: whose it is, what it measures, on which terms, and in which words.
{% set listed = '\\b' ~ any_of('measure_words', 'regexp_escape(lower(words))') ~ '\\b' %}
{% set hedge = any_of('hedges', 'regexp_escape(lower(phrase))') %}

with lists as (
    select
        map(list(lower(words)), list(lower(aspect || ':' || meaning))) as meaning_of,
        (select list(lower(word)) from {{ ref('common_words') }}) as common_words
    from {{ ref('measure_words') }}
),

-- In "Forbes lists Acme at 800 staff", the figure is not Forbes's.
worded as (
    select
        *,
        column_label || ' ' || regexp_replace(
            clause, '^\s*(?:\p{Lu}\S* ){1,3}(?:lists|says|shows|estimates|puts|reports that) ', ''
        ) as wording,
        {{ counted_words('words_after') }} as counted
    from {{ ref('int_amounts') }}
),

read as (
    select
        worded.*,
        list_distinct(list_transform(
            regexp_extract_all(lower(worded.wording), '{{ listed }}'), lambda words: lists.meaning_of[words]
        )) as listed_meanings,
        regexp_replace(worded.wording, '(?i){{ listed }}|\b{{ hedge }}\b', ' ', 'g') as other_words,
        regexp_replace(worded.heading, '(?i){{ listed }}', ' ', 'g') as other_heading,
        regexp_replace(worded.plain_claim, '(?i){{ listed }}', ' ', 'g') as other_sentence,
        {{ naming_words('other_words') }} as clause_names,
        {{ naming_words('other_sentence') }}[:2] as opening_names,
        -- A heading may have a capital on every word, so there a common word is no name.
        list_filter(
            {{ naming_words('other_heading') }},
            lambda word: not list_has_any(lists.common_words, [word, rtrim(word, 's')])
        ) as heading_names
    from worded
    cross join lists
)

select
    later_answer_id,
    side,
    claim_id,
    place,
    amount,
    amount_values,
    kind,
    currency,
    -- "About 1,200" stands for what rounds to it.
    if(regexp_matches(lower(words_before), '(?:^|\PL){{ hedge }} ?$'), tolerance, 0) as leeway,
    list_filter(listed_meanings, lambda meaning: not regexp_matches(meaning, '^(measure|filler):')) as terms,
    coalesce(
        nullif(list_filter(listed_meanings, lambda meaning: meaning like 'measure:%'), []),
        -- Money for each month is a price, unless it is called something else.
        if(kind = 'money' and list_contains(listed_meanings, 'period:month'), ['measure:price'], [])
    ) as measures,
    -- A clause that names nobody is about whoever its sentence opens with.
    if(len(clause_names) > 0, clause_names, opening_names) as names,
    heading_names,
    if(kind = 'number', {{ stems_of('counted') }}, []) as counted_stems,
    -- A bare "$20/month" has only its heading to go by.
    coalesce(
        nullif(list_distinct({{ stems_of("other_words || ' ' || array_to_string(names, ' ')") }}), []),
        list_distinct({{ stems_of('other_heading') }})
    ) as own_words,
    own_words || measures as clause_words,
    list_distinct({{ stems_of("heading || ' ' || plain_claim") }}) as sentence_words,
    {{ word_list("heading || ' ' || wording") }} || opening_names as words_around
from read
where is_figure or counted != '' or len(listed_meanings) > 0
