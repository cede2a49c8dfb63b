-- For a claim with no figure: the share of its words that are on the page, with rare words weighing more.
with searches as (
    select
        wanted.*,
        found.words
    from {{ ref('int_words_found') }} as found
    inner join {{ ref('int_words_wanted') }} as wanted on found.search_id = wanted.search_id
),

sampled as (
    select words from searches
    where claim_id is null
),

sizes as (
    select count(*) as pages from sampled
),

frequencies as (
    select
        term,
        count(*) as pages
    from (select unnest(words) as term from sampled) as terms
    group by term
),

claim_terms as (
    select
        claim_id,
        content_id,
        unnest(terms) as term,
        list_contains(words, term) as is_found
    from searches
    where claim_id is not null
),

weighted as (
    select
        claim_terms.*,
        ln((sizes.pages + 1) / (coalesce(frequencies.pages, 0) + 0.5))::decimal(9, 6) as weight
    from claim_terms
    left join frequencies on claim_terms.term = frequencies.term
    cross join sizes
)

select
    claim_id,
    content_id,
    sum(weight * is_found::integer) / sum(weight) as word_overlap
from weighted
group by claim_id, content_id
