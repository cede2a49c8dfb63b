{{ config(materialized='ephemeral') }}

{% set word = '(?:\\p{Lu}|\\p{Ll}\\p{Lu})[\\pL\\pN]*(?:[\\x27’&-]\\p{Lu}\\pL*)*' %}

-- Runs of capitalised words, apart from quotations, figures, codes such as Q3, and initials in brackets.
with runs as (
    select
        reading_id,
        claim,
        unnest(list_distinct(regexp_extract_all(
            regexp_replace(
                claim,
                '“[^“”]+ [^“”]+”|"[^"]+ [^"]+"|\(\p{Lu}+s?\)|\b[A-Za-z]+\d\w*|(?:{{ figure_token_pattern() }})\w*',
                ';',
                'g'
            ),
            '(?:^|\PL)({{ word }}(?: {{ word }})*)', 1
        ))) as run
    from {{ ref('step_readings') }}
    where is_cited
),

names as (
    select distinct
        reading_id,
        claim,
        regexp_replace(run, '^(?:(?i:{{ stop_word_pattern() }})(?: |$))+', '') as text,
        -- After a stop or a colon, a capital shows nothing.
        contains('. ' || regexp_replace(claim, '[.!?:|]\s+["“(]?', '. ', 'g'), '. ' || text) as opens_sentence
    from runs
),

words as (
    select
        *,
        generate_subscripts({{ word_list('text') }}, 1) as word_number,
        unnest({{ word_list('text') }}) as word
    from names
),

on_page as (
    select
        hits.reading_id,
        hits.term,
        bool_or(evidence.place is not null) as is_in_evidence
    from {{ ref('step_hits') }} as hits
    left join
        {{ ref('step_evidence') }} as evidence
        on hits.reading_id = evidence.reading_id and hits.place = evidence.place
    group by hits.reading_id, hits.term
),

-- A name is known by its words that are not ordinary ones: the Harvard of Harvard Business School.
telling as (
    select
        words.*,
        on_page.term is not null as is_on_page,
        coalesce(on_page.is_in_evidence, false) as is_in_evidence
    from words
    inner join
        {{ ref('step_terms') }} as terms
        on words.claim = terms.claim and {{ stem_of('words.word') }} = terms.term
    left join on_page on words.reading_id = on_page.reading_id and terms.term = on_page.term
    where words.word not in (
            select lower(word) from {{ ref('common_words') }}
            union all
            select lower(word) from {{ ref('business_words') }}
            union all
            select {{ squeeze('suffix') }} from {{ ref('legal_suffixes') }}
        )
),

found as (
    select
        reading_id,
        claim,
        text,
        count(distinct word) as telling_words,
        bool_or(opens_sentence) as opens_sentence,
        bool_or(is_on_page) as has_any_word,
        -- A page that has named someone once goes on with the surname alone.
        bool_and(is_on_page) or arg_max(is_on_page, word_number) as is_on_page,
        bool_or(is_in_evidence) as is_in_evidence
    from telling
    group by reading_id, claim, text
),

lacking as (
    select
        found.*,
        readings.content_id,
        regexp_extract(lower(split_part(found.claim, found.text, 1)), '(?:\S+ ){2}$') as lead_in,
        regexp_matches(lower(split_part(found.claim, found.text, 1)), '\bthe $') as follows_the,
        nullif(regexp_extract(split_part(found.claim, found.text, 2), '^ (\p{Ll}{3,})\b', 1), '') as next_word,
        regexp_replace(found.text, '(\pL)\S* ?', '\1', 'g') as initials
    from found
    inner join {{ ref('step_readings') }} as readings on found.reading_id = readings.reading_id
    where not found.is_on_page
),

-- The evidence has the two words that lead to the name before another name: "based in Oslo" for "based in Lisbon".
replaced as (
    select distinct lacking.reading_id, lacking.text
    from {{ ref('step_evidence') }} as evidence
    inner join lacking on evidence.reading_id = lacking.reading_id
    where
        lacking.lead_in != '' and contains(lower(evidence.sentence), lacking.lead_in)
        and regexp_matches(
            evidence.sentence[strpos(lower(evidence.sentence), lacking.lead_in) + length(lacking.lead_in):], '^\p{Lu}'
        )
),

-- The evidence gives the same thing another name: "the Harwell reservoir" for "the Alder reservoir".
renamed as (
    select distinct lacking.reading_id, lacking.text
    from {{ ref('step_evidence') }} as evidence
    inner join lacking on evidence.reading_id = lacking.reading_id
    where
        lacking.follows_the and not regexp_full_match(lacking.next_word, '{{ stop_word_pattern() }}')
        and list_contains(
            regexp_extract_all(evidence.sentence, '\b[Tt]he (?:\p{Lu}\pL+ )+(\p{Ll}+)', 1), lacking.next_word
        )
),

capitals as (
    select distinct content_id, unnest(regexp_extract_all(replace(sentence, '.', ''), '\b\p{Lu}{2,}\b')) as initials
    from {{ ref('step_sentences') }}
    where content_id in (select content_id from lacking where length(initials) > 1)
),

-- "U.S." for "United States", and for "United States Government" too.
shortened as (
    select distinct lacking.reading_id, lacking.text
    from lacking
    inner join capitals
        on lacking.content_id = capitals.content_id and capitals.initials in (lacking.initials, lacking.initials[:-2])
),

-- A lone first word is taken for a name if a verb or 's follows it, as in "Acme raised" and not "Energy density".
named as (
    select
        *,
        regexp_matches(
            split_part(claim, text, 2),
            '^(?:[\x27’]s| (?:\pL+(?:ed|s)|had|will|said|sold|won|paid|made|grew|rose|fell))\b'
        ) and not regexp_matches(text, '(?:ly|ing|ed|ions?|ments?|ity)$') as is_subject
    from found
    where not opens_sentence or regexp_matches(text, '.\p{Lu}') or is_subject
)

select
    named.reading_id,
    named.text,
    case
        when not named.is_on_page then 'absent'
        when named.is_in_evidence then 'in_context'
        else 'elsewhere'
    end as status,
    -- A page may have part of a name or its initials, or take a country for granted.
    named.has_any_word or shortened.text is not null
    or (named.telling_words = 1 and replaced.text is null and renamed.text is null) as is_doubtful
from named
left join shortened on named.reading_id = shortened.reading_id and named.text = shortened.text
left join replaced on named.reading_id = replaced.reading_id and named.text = replaced.text
left join renamed on named.reading_id = renamed.reading_id and named.text = renamed.text
