{{ config(materialized='ephemeral') }}

{% set word = '(?:\\p{Lu}|\\p{Ll}\\p{Lu})[\\pL\\pN]*(?:[\\x27’&-]\\p{Lu}\\pL*)*' %}

-- Runs of capitalised words, apart from quotations, figures, codes such as Q3, and initials in brackets.
with runs as (
    select
        reading_id,
        claim,
        unnest(list_distinct(regexp_extract_all(
            regexp_replace(
                claim, '“[^“”]+ [^“”]+”|"[^"]+ [^"]+"|\(\p{Lu}+s?\)|\b[A-Za-z]+\d\w*|(?:{{ figure_token_pattern() }})\w*', ';', 'g'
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
    left join {{ ref('step_evidence') }} as evidence on hits.reading_id = evidence.reading_id and hits.place = evidence.place
    group by hits.reading_id, hits.term
),

-- A name is known by its words that are not ordinary ones: the Harvard of Harvard Business School.
telling as (
    select
        words.*,
        on_page.term is not null as is_on_page,
        coalesce(on_page.is_in_evidence, false) as is_in_evidence
    from words
    inner join {{ ref('step_terms') }} as terms on words.claim = terms.claim and {{ stem_of('words.word') }} = terms.term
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

-- The two words before a name, and whether the evidence has them before another name: "based in Oslo" for "in Lisbon".
replaced as (
    select distinct found.reading_id, found.text
    from {{ ref('step_evidence') }} as evidence
    inner join (
        select
            *,
            regexp_extract(lower(split_part(claim, text, 1)), '(?:\S+ ){2}$') as lead_in
        from found
        where not is_on_page
    ) as found on evidence.reading_id = found.reading_id
    where
        found.lead_in != '' and contains(lower(evidence.sentence), found.lead_in)
        and regexp_matches(evidence.sentence[strpos(lower(evidence.sentence), found.lead_in) + length(found.lead_in):], '^\p{Lu}')
),

-- "U.S." for "United States", and for "United States Government" too.
shortened as (
    select distinct lacking.reading_id, lacking.text
    from {{ ref('step_sentences') }} as sentences
    inner join (
        select
            found.*,
            readings.content_id,
            regexp_replace(found.text, '(\pL)\S* ?', '\1', 'g') as initials
        from found
        inner join {{ ref('step_readings') }} as readings on found.reading_id = readings.reading_id
        where not found.is_on_page and contains(found.text, ' ')
    ) as lacking on sentences.content_id = lacking.content_id
    where list_has_any(
        regexp_extract_all(replace(sentences.sentence, '.', ''), '\b\p{Lu}{2,}\b'), [lacking.initials, lacking.initials[:-2]]
    )
)

select
    reading_id,
    text,
    case when not is_on_page then 'absent' when is_in_evidence then 'in_context' else 'elsewhere' end as status,
    -- A page may have part of a name, spell out its initials, or take a country for granted. A sentence's first word
    -- may be no name at all.
    has_any_word
    or (reading_id, text) in (select (reading_id, text) from shortened)
    or (telling_words = 1 and (reading_id, text) not in (select (reading_id, text) from replaced))
        as is_doubtful
from found
-- A lone first word is taken for a name if a verb or 's follows it, as in "Acme raised" and not "Energy density".
where not opens_sentence or regexp_matches(text, '.\p{Lu}') or (
    regexp_matches(split_part(claim, text, 2), '^(?:[\x27’]s| (?:\pL+(?:ed|s)|had|will|said|sold|won|paid|made|grew|rose|fell))\b')
    and not regexp_matches(text, '(?:ly|ing|ed|ions?|ments?|ity)$')
)
