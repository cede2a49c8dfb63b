-- The words to seek for int_word_overlap: a claim's on its page, and all those of a sample of pages.
with pairs as (
    select * from {{ ref('int_pairs') }}
    where page_class = 'live' and content_id is not null
),

sought as (
    select distinct claim_id, content_id from pairs
    where not has_figure
),

-- Content ids are hashes, so the first few are a fair sample.
sampled as (
    select distinct content_id from pairs
    order by content_id
    limit {{ var('idf_sample_pages') }}
)

select
    {{ stable_id('w', ['sought.content_id', 'claims.terms']) }} as search_id,
    sought.content_id,
    sought.claim_id,
    claims.terms
from {{ ref('int_claims') }} as claims
inner join sought on claims.claim_id = sought.claim_id
union all by name
select {{ stable_id('w', ['content_id']) }} as search_id, content_id from sampled
