-- The published rule before its filter: a run is a name, but its first word, at the start of a sentence, needs evidence.
with runs as (
    select
        *,
        split_part(run, ' ', 1) as first_word,
        lower(split_part(run, ' ', 1)) in (select lower(term) from {{ ref('name_exclusions') }} where lower(kind) = 'opener')
            as is_opener
    from {{ ref('int_name_runs') }}
),

inside_sentences as (
    select distinct
        answer_id,
        first_word
    from runs
    where not is_initial and not is_in_heading
),

judged as (
    select
        runs.*,
        list_contains(word_lists.stop_words, lower(regexp_replace(runs.first_word, '[\x27’].*', '')))
        or runs.is_opener as is_stop_word,
        word_lists.legal_suffixes,
        -- The evidence: a spelling that no ordinary word has, more capitalised words after it, or a capital elsewhere.
        not runs.is_initial
        or regexp_matches(runs.first_word, '\pL[\p{Lu}\d]|\.\pL')
        or (contains(runs.run, ' ') and not is_stop_word)
        or inside_sentences.first_word is not null as has_evidence
    from runs
    left join inside_sentences on runs.answer_id = inside_sentences.answer_id and runs.first_word = inside_sentences.first_word
    cross join {{ ref('int_word_lists') }} as word_lists
),

named as (
    select
        *,
        case
            when is_stop_word and (is_initial or not contains(run, ' '))
                then regexp_replace(run, '^\S+( (&|of|on|the)\b)* ?', '')
            else run
        end as name
    from judged
),

canonical_forms as (
    select
        name,
        {{ canonical_name('name', 'legal_suffixes') }} as canonical
    from (select distinct name, legal_suffixes from named)
)

select
    named.* exclude (run, first_word, is_opener, is_stop_word, legal_suffixes, has_evidence),
    canonical_forms.canonical,
    named.has_evidence or named.is_stop_word as has_evidence
from named
inner join canonical_forms on named.name = canonical_forms.name
where length(canonical_forms.canonical) > 1
