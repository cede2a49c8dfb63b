with brands as (
    select
        brands.brand,
        brands.niche,
        listed.canonical
    from {{ ref('brands') }} as brands
    inner join {{ ref('int_listed_names') }} as listed on brands.brand = listed.spelling
),

mentions as (
    select *, unnest(generate_series(first_passage, last_passage)) as passage_number
    from {{ ref('int_listed_mentions') }}
    where canonical in (select canonical from brands)
),

worded as (
    select
        mentions.answer_id,
        mentions.canonical,
        mentions.position,
        string_agg(passages.text, ' ' order by passages.passage_number) as sentence,
        list_sort(list_distinct(flatten(list(passages.urls)))) as sources
    from {{ ref('int_answer_passages') }} as passages
    inner join mentions on passages.answer_id = mentions.answer_id and passages.passage_number = mentions.passage_number
    group by mentions.answer_id, mentions.canonical, mentions.position
),

firsts as (
    select
        answer_id,
        canonical,
        min(position) as place,
        arg_min(sentence, position) as sentence,
        arg_min(sources, position) as sources,
        list_sort(list_distinct(flatten(list(worded.sources)))) as all_sources
    from worded
    group by answer_id, canonical
)

select
    firsts.answer_id,
    answers.snapshot,
    answers.engine,
    answers.question,
    brands.brand,
    row_number() over (partition by firsts.answer_id order by firsts.place asc, length(brands.brand) desc, brands.brand)
        as position,
    firsts.sentence,
    firsts.sources,
    firsts.all_sources
from firsts
inner join {{ ref('int_answers') }} as answers on firsts.answer_id = answers.answer_id
inner join brands
    on firsts.canonical = brands.canonical and (brands.niche is null or lower(brands.niche) = lower(answers.niche))
