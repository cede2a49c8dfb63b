with mentions as (
    select * from {{ ref('brand_mentions') }}
),

voices as (
    select
        answer_id,
        count(*) as brands_mentioned
    from mentions
    group by answer_id
),

totals as (
    select
        answers.snapshot,
        coalesce(answers.engine, 'all') as engine,
        brands.brand,
        count(*) as answers,
        count(mentions.position) as mentioning,
        count(*) filter (where mentions.position = 1) as mentioning_first,
        coalesce(sum(voices.brands_mentioned), 0)::bigint as all_mentions
    from {{ ref('int_watched_answers') }} as answers
    inner join {{ ref('brands') }} as brands on brands.niche is null or lower(brands.niche) = lower(answers.niche)
    left join mentions on answers.answer_id = mentions.answer_id and brands.brand = mentions.brand
    left join voices on answers.answer_id = voices.answer_id
    group by answers.snapshot, brands.brand, rollup (answers.engine)
),

metrics as (
    select snapshot, engine, brand, 'mention_rate' as metric, 'answer' as unit, mentioning as hits, answers as trials
    from totals
    union all
    select snapshot, engine, brand, 'first_position', 'answer', mentioning_first, answers from totals
    union all
    select snapshot, engine, brand, 'share_of_voice', 'mention', mentioning, all_mentions from totals
)

select
    * exclude (hits, trials),
    {{ proportion('hits', 'trials') }}
from metrics
