-- The strict rule before its filter: candidates that are more than the question's words, a place or a heading.
with answers as (
    select
        answers.answer_id,
        string_split({{ plain_words("concat_ws(' ', answers.question, answers.market)") }}, ' ') as question_words
    from {{ ref('int_answers') }} as answers
),

ordinary_words as (
    select * from {{ ref('int_ordinary_words') }}
),

-- A name that answers keep putting after "in" or "near" is a place, listed or not.
places as (
    select canonical
    from {{ ref('int_name_candidates') }}
    where not is_initial
    group by canonical
    having avg(is_after_place_word::integer) >= {{ var('place_min_share') }}
),

candidates as (
    select
        candidates.answer_id,
        candidates.canonical,
        arg_min(candidates.name, candidates.position) as name,
        bool_or(not candidates.is_initial and not candidates.is_in_heading and not candidates.is_label) as is_in_prose,
        bool_or(
            candidates.is_initial and candidates.is_followed_by_prose
            and not candidates.is_in_heading
        ) as is_subject,
        bool_or(candidates.is_numbered or not candidates.is_in_heading) as is_outside_headings,
        bool_or(candidates.has_evidence) as has_evidence,
        bool_and(regexp_full_match(candidates.name, '[\p{Lu}\d&./+ -]{1,6}s?')) as is_acronym
    from {{ ref('int_name_candidates') }} as candidates
    where not regexp_matches(
            candidates.canonical,
            '^{{ name_exclusions('name') }}$|\b{{ name_exclusions('ending') }}$|\b{{ name_exclusions('part') }}\b'
        )
    group by candidates.answer_id, candidates.canonical
),

words as (
    select
        candidates.*,
        answers.question_words,
        unnest(string_split(regexp_replace(candidates.canonical, '\b{{ name_exclusions('place') }}\b', '', 'g'), ' '))
            as word
    from candidates
    inner join answers on candidates.answer_id = answers.answer_id
),

weighed as (
    select
        words.* exclude (question_words, word),
        count(*) filter (where not list_has_any(
            words.question_words,
            [words.word, rtrim(words.word, 's'), words.word || 's']
        ))
            as own_words,
        count(*) filter (
            where
            not list_has_any(words.question_words, [words.word, rtrim(words.word, 's')])
            and ordinary_words.word is null
            and singular.word is null
            and not regexp_full_match(words.word, '\d+')
            and not (length(words.word) <= 4 and contains(words.name, upper(words.word)))
        ) as rare_words,
        count(*) as all_words
    from words
    left join ordinary_words on words.word = ordinary_words.word
    left join ordinary_words as singular on words.word = singular.word || 's'
    where words.word not in ('and', 'of', 'the', 'on') and length(words.word) > 1
    group by all
)

select
    weighed.answer_id,
    weighed.name,
    weighed.canonical
from weighed
where
    not weighed.is_acronym
    and case
        when regexp_matches(weighed.canonical, ' {{ any_of('business_words', 'lower(word)') }}\b')
            then
                weighed.rare_words > 0
                -- "Peak Roofing" is all ordinary words, and so is "Choosing Roofing": only its place tells them apart.
                or (weighed.own_words > 0 and weighed.is_outside_headings)
        when weighed.canonical in (select canonical from places) then false
        when weighed.rare_words > 0
            then weighed.is_in_prose or (
                    -- Labels and list items are often in title case, so there most of the words must be rare.
                    weighed.is_outside_headings
                    and 2 * weighed.rare_words > weighed.all_words
                    and (weighed.has_evidence or not weighed.is_subject)
                )
        else weighed.own_words > 1 and weighed.is_in_prose
    end
