select
    citations.answer_id,
    answers.snapshot,
    answers.engine,
    answers.question,
    answers.entity,
    citations.url,
    sites.domain,
    citations.is_cited_inline,
    sites.is_own_site,
    sites.is_directory,
    pages.page_id,
    pages.page_class
from {{ ref('int_citations') }} as citations
inner join {{ ref('int_answers') }} as answers on citations.answer_id = answers.answer_id
inner join {{ ref('int_citation_sites') }} as sites
    on citations.answer_id = sites.answer_id and citations.url = sites.url
inner join {{ ref('int_scored_pages') }} as pages on answers.snapshot = pages.snapshot and citations.url = pages.url
