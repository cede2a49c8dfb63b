-- Where each answer first mentions a listed name, as whole words. URLs and markers are already gone from `claim`.
-- Accents and the kind of apostrophe or hyphen make no difference.
{% set fold = "replace(replace(replace(strip_accents(%s), '’', ''''), 'ʼ', ''''), '‑', '-')" %}
{% set dotted_suffix = "array_to_string(string_split(" ~ squeeze('suffix') ~ ", ''), '\\.?')" %}

with listed as (
    select
        canonical,
        name,
        {{ fold % 'spelling' }} as spelling,
        -- "The Home Depot, Inc." is also "Home Depot", but "Fast Company" is not "Fast".
        case
            when regexp_full_match(spelling, '(?i)\S+ company') then {{ fold % 'spelling' }}
            else regexp_replace(
                    regexp_replace(
                        {{ fold % 'spelling' }},
                        '(?i)(?: &| and)?(?:,? {{ any_of('legal_suffixes', dotted_suffix) }}\.?)+$', ''
                    ),
                    '^The (\S+ )', '\1'
                )
        end as short_spelling
    from {{ ref('int_listed_names') }}
),

forms as (
    select canonical, name, spelling, false as is_shortened from listed
    union all
    select canonical, name, short_spelling as spelling, true as is_shortened from listed
    where short_spelling not in (select others.spelling from listed as others)
),

spellings as (
    select
        *,
        lower(spelling) as lower_spelling,
        -- "Box" is also a word, so it needs its capital, as does the "IT" of "IT Corp". "AirDNA" and "Monday.com" are
        -- themselves in any case.
        regexp_full_match(spelling, '(\p{Lu}\p{Ll}+ ?)+') or (is_shortened and spelling = upper(spelling))
            as needs_capitals
    from forms
    where spelling != ''
),

sentences as (
    select
        answer_id,
        sentence_number,
        {{ fold % plain_characters('claim') }} as folded,
        lower(folded) as lower_folded
    from {{ ref('int_sentences') }}
),

-- How far it is from the end of one occurrence to the end of the next.
pieces as (
    select
        sentences.* exclude (lower_folded),
        spellings.*,
        list_transform(
            string_split(sentences.lower_folded, spellings.lower_spelling),
            lambda piece: length(piece) + length(spellings.spelling)
        ) as lengths
    from sentences
    inner join spellings on contains(sentences.lower_folded, spellings.lower_spelling)
),

occurrences as (
    select
        *,
        unnest(list_transform(range(1, len(lengths)), lambda place: list_sum(lengths[:place])::bigint)) as end_index
    from pieces
),

mentions as (
    select
        answer_id,
        sentence_number,
        canonical,
        name,
        end_index - length(spelling) as start_index,
        end_index
    from occurrences
    where
        not regexp_matches(concat(folded[start_index], folded[end_index + 1]), '[\p{Latin}\pN]')
        and (not needs_capitals or folded[start_index + 1:end_index] in (spelling, upper(spelling)))
)

select
    mentions.answer_id,
    mentions.canonical,
    min(mentions.name) as name,
    min([mentions.sentence_number, mentions.start_index]) as position
from mentions
-- The "Delta" of "Delta Dental" is no mention of Delta.
anti join mentions as longer
    on mentions.answer_id = longer.answer_id
    and mentions.sentence_number = longer.sentence_number
    and mentions.start_index >= longer.start_index
    and mentions.end_index <= longer.end_index
    and mentions.end_index - mentions.start_index < longer.end_index - longer.start_index
group by mentions.answer_id, mentions.canonical
