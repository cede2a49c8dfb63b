with listed as (
    select distinct on (spelling_key)
        spelling_key,
        canonical
    from {{ ref('int_listed_names') }}
    order by spelling_key, spelling_key = canonical, canonical
),

strict as (
    select
        found.answer_id,
        found.name,
        coalesce(listed.canonical, found.canonical) as canonical,
        listed.canonical is not null as is_listed
    from {{ ref('int_strict_names') }} as found
    left join listed on found.canonical = listed.spelling_key
    union all
    -- A listed name counts however it is capitalised, unless the question itself gave it.
    select
        mentions.answer_id,
        mentions.name,
        mentions.canonical,
        true as is_listed
    from {{ ref('int_listed_mentions') }} as mentions
    inner join {{ ref('int_answers') }} as answers on mentions.answer_id = answers.answer_id
    where not contains(' ' || {{ plain_words('answers.question') }} || ' ', ' ' || mentions.canonical || ' ')
),

both_rules as (
    select answer_id, 'published' as rule, name, canonical, false as is_listed from {{ ref('int_published_names') }}
    union all
    select answer_id, 'strict' as rule, min(name) as name, canonical, bool_or(is_listed) as is_listed
    from strict
    group by answer_id, canonical
),

-- For the strict rule, a run counts as seen even where that rule does not take it.
seen as (
    select answer_id, 'published' as rule, canonical from {{ ref('int_published_names') }}
    union all
    select answer_id, 'strict' as rule, canonical from {{ ref('int_name_candidates') }} where has_evidence
),

-- Seen in this many niches, a name is a platform or a term and not an answer to any one of them.
generic as (
    select seen.rule, seen.canonical
    from seen
    inner join {{ ref('int_tracked_answers') }} as answers on seen.answer_id = answers.answer_id
    where answers.scope = 'unrestricted' and answers.reason = 'used'
    group by seen.rule, seen.canonical
    having count(distinct answers.niche) >= {{ var('generic_name_min_niches') }}
)

select both_rules.* exclude (is_listed)
from both_rules
left join generic on both_rules.rule = generic.rule and both_rules.canonical = generic.canonical
where both_rules.is_listed or generic.canonical is null
