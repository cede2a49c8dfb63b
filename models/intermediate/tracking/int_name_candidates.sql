-- What the strict rule chooses from: any run may be a name, but at the start of a sentence it needs evidence.
with runs as (
    select
        *,
        split_part(run, ' ', 1) as first_word,
        regexp_full_match(
            lower(regexp_replace(first_word, '[\x27’].*', '')),
            '{{ any_of('stop_words', 'regexp_escape(lower(word))') }}|{{ name_exclusions('opener') }}'
        ) as is_stop_word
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
        -- The evidence: a spelling that no ordinary word has, more capitalised words after it, or a capital elsewhere.
        not runs.is_initial
        or regexp_matches(runs.first_word, '\pL[\p{Lu}\d]|\.\pL')
        or (contains(runs.run, ' ') and not runs.is_stop_word)
        or inside_sentences.first_word is not null as has_evidence
    from runs
    left join inside_sentences
        on runs.answer_id = inside_sentences.answer_id and runs.first_word = inside_sentences.first_word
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
        * exclude (run, first_word, is_stop_word, has_evidence),
        {{ canonical_name('name') }} as canonical,
        has_evidence or is_stop_word as has_evidence
    from named
)

select * from canonical_forms
where length(canonical) > 1
