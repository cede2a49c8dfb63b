-- For a claim with no figure: the share of its words that are on the page, with rare words weighing more.
with contents as (
    select * from {{ ref('stg_raw__contents') }}
),

pairs as (
    select * from {{ ref('int_pairs') }}
    where page_class = 'live' and content_id is not null
),

-- Content ids are hashes, so the first few are a fair sample.
sampled as (
    select distinct content_id from pairs
    order by content_id
    limit {{ var('idf_sample_pages') }}
),

sizes as (
    select count(*) as pages from sampled
),

sampled_words as (
    select unnest(list_distinct({{ words_of('visible_text') }})) as term
    from contents
    where content_id in (select content_id from sampled)
),

frequencies as (
    select
        term,
        count(*) as pages
    from sampled_words
    group by term
),

claim_terms as (
    select
        claim_id,
        unnest(terms) as term
    from {{ ref('int_claims') }}
    where claim_id in (select claim_id from pairs where not has_figure)
),

weighted as (
    select
        claim_terms.claim_id,
        list({
            'term': claim_terms.term,
            'weight': ln((sizes.pages + 1) / (coalesce(frequencies.pages, 0) + 0.5))::decimal(9, 6)
        }) as terms
    from claim_terms
    left join frequencies on claim_terms.term = frequencies.term
    cross join sizes
    group by claim_terms.claim_id
),

sought as (
    select distinct
        claim_id,
        content_id
    from pairs
    where not has_figure
),

page_words as (
    select
        content_id,
        ' ' || lower(visible_text) || ' ' as words
    from contents
    where content_id in (select content_id from sought)
)

select
    sought.claim_id,
    sought.content_id,
    list_sum(list_transform(
        weighted.terms,
        lambda entry: entry.weight * {{ has_word('page_words.words', 'entry.term') }}::integer
    ))
    / list_sum(list_transform(weighted.terms, lambda entry: entry.weight)) as word_overlap
from page_words
inner join sought on page_words.content_id = sought.content_id
inner join weighted on sought.claim_id = weighted.claim_id
