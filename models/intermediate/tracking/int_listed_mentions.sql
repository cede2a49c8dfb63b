-- Where each answer first mentions a listed name, as whole words. URLs and markers are already gone from `claim`.
with spellings as (
    select
        *,
        -- "Box" is also a word, so it needs its capital. "AirDNA" and "Monday.com" are themselves in any case.
        '(?:^|[^\p{Latin}\pN])('
        || case
            when regexp_full_match(spelling, '(\p{Lu}\p{Ll}+ ?)+') then spelling || '|' || upper(spelling)
            else '(?i:' || regexp_escape(spelling) || ')'
        end
        || ')(?:$|[^\p{Latin}\pN])' as pattern
    from {{ ref('int_listed_names') }}
),

sentences as (
    select
        answer_id,
        sentence_number,
        replace(claim, '‑', '-') as claim,
        lower(replace(claim, '‑', '-')) as lower_claim
    from {{ ref('int_sentences') }}
),

candidates as (
    select
        sentences.answer_id,
        sentences.sentence_number,
        sentences.claim,
        spellings.*
    from sentences
    inner join spellings on contains(sentences.lower_claim, lower(spellings.spelling))
)

select
    answer_id,
    canonical,
    min(name) as name,
    min((sentence_number, length(regexp_split_to_array(claim, pattern)[1]))) as position
from candidates
where regexp_matches(claim, pattern)
group by answer_id, canonical
