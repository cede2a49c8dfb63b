with brands as (
    select
        brands.brand,
        brands.niche,
        listed.canonical
    from {{ ref('brands') }} as brands
    inner join {{ ref('int_listed_names') }} as listed on brands.brand = listed.spelling
)

select
    mentions.answer_id,
    answers.snapshot,
    answers.engine,
    answers.question,
    brands.brand,
    row_number()
        over (
            partition by mentions.answer_id
            order by mentions.position asc, length(brands.brand) desc, brands.brand
        )
        as position
from {{ ref('int_listed_mentions') }} as mentions
inner join {{ ref('int_answers') }} as answers on mentions.answer_id = answers.answer_id
inner join brands
    on mentions.canonical = brands.canonical and (brands.niche is null or lower(brands.niche) = lower(answers.niche))
