with listed as (
    select distinct on (spelling_key)
        spelling_key,
        canonical
    from {{ ref('int_listed_names') }}
    order by spelling_key, spelling_key = canonical, canonical
),

published as (
    select
        answer_id,
        'published' as rule,
        arg_min(name, position) as name,
        canonical,
        false as is_listed
    from {{ ref('int_name_candidates') }}
    where has_evidence
    group by answer_id, canonical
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
    select * from published
    union all by name
    select
        answer_id,
        'strict' as rule,
        min(name) as name,
        canonical,
        bool_or(is_listed) as is_listed
    from strict
    group by answer_id, canonical
),

-- Seen in this many niches, a name is a platform or a term and not an answer to any one of them.
generic as (
    select published.canonical
    from published
    inner join {{ ref('int_tracked_answers') }} as answers on published.answer_id = answers.answer_id
    where answers.scope = 'unrestricted' and answers.reason = 'used'
    group by published.canonical
    having count(distinct answers.niche) >= {{ var('generic_name_min_niches') }}
)

select * exclude (is_listed)
from both_rules
where is_listed or canonical not in (select canonical from generic)
