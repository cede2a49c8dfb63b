with sites as (
    select * from {{ ref('int_citation_sites') }}
),

unlisted as (
    select
        'unlisted_domain' as kind,
        'directories.csv' as seed,
        domain as subject,
        count(*) as citations,
        'Often cited, and on neither list. Add it if its pages are generated from a database.' as advice
    from sites
    where domain != ''
    group by domain
    having not bool_or(is_directory) and bool_or(is_own_site) is not true
    order by citations desc, domain asc
    limit {{ var('top_list_length') }}
),

namesakes as (
    select
        'missing_alias' as kind,
        'company_aliases.csv' as seed,
        entity || ': ' || domain as subject,
        count(*) as citations,
        'Answers about this company keep citing a near-namesake. Add an alias if the site is its own.' as advice
    from sites
    where
        not is_own_site and not is_directory and least(length(first_label), length(entity_key)) >= 3
        and (
            contains(first_label, entity_key) or contains(entity_key, first_label)
            or jaro_winkler_similarity(first_label, entity_key) >= {{ var('namesake_similarity') }}
        )
    group by entity, domain
    having count(*) > 1
),

-- A query can ask for the same page in many ways, so only paths count as different.
same_texts as (
    select
        sites.host,
        pages.text_fingerprint,
        min(pages.title) as title,
        count(distinct rtrim(lower(regexp_extract(sites.url, '//[^/]*([^?]*)', 1)), '/')) as paths,
        count(*) as citations
    from sites
    inner join {{ ref('int_answers') }} as answers on sites.answer_id = answers.answer_id
    inner join {{ ref('int_scored_pages') }} as scored on answers.snapshot = scored.snapshot and sites.url = scored.url
    inner join {{ ref('int_pages') }} as pages on scored.page_id = pages.page_id
    where pages.reason = 'readable'
    group by sites.host, pages.text_fingerprint
    having paths >= {{ var('same_text_min_urls') }}
),

walls as (
    select
        'same_text' as kind,
        'page_rules.csv' as seed,
        host || ': ' || coalesce(title || ' ', '') || '(' || text_fingerprint || ')' as subject,
        citations,
        paths || ' addresses on this host show the same text, which is probably a wall. If it is, add the row: '
        || 'wall,fingerprint,' || text_fingerprint as advice
    from same_texts
),

unmatched_aliases as (
    select
        company || ': ' || alias as subject,
        replace({{ canonical_name('company') }}, ' ', '') in (
            select entity_key from sites where entity is not null
        ) as is_company_cited
    from {{ ref('company_aliases') }}
    where subject not in (select unnest(alias_rows) from sites)
),

-- Most of a general list goes unused in any one study, so each takes one row.
unused as (
    select 'company_aliases.csv' as seed, subject from unmatched_aliases
    where not is_company_cited
    union all
    select 'directories.csv', host from {{ ref('directories') }}
    where host not in (select unnest(directory_rows) from sites)
),

unmatched as (
    select 'company_aliases.csv' as seed, subject from unmatched_aliases
    where is_company_cited
    union
    select 'page_overrides.csv', url from {{ ref('page_overrides') }}
    where {{ clean_url('url') }} not in (select url from {{ ref('int_pages') }} where overridden_by is not null)
    union
    select 'brands.csv', brand from {{ ref('brands') }}
    where brand not in (select brand from {{ ref('brand_mentions') }})
),

suggestions as (
    select * from namesakes
    union all
    select * from unlisted
    union all
    select * from walls
    union all
    select
        'unmatched_row' as kind,
        seed,
        subject,
        0 as citations,
        'This row matches nothing in the study. Check its spelling, or leave it for later data.' as advice
    from unmatched
    union all
    select
        'unmatched_row' as kind,
        seed,
        string_agg(subject, ', ' order by subject) as subject,
        0 as citations,
        'This study has no use for these rows yet. Check the spelling of any that you added.' as advice
    from unused
    group by seed
)

select * from suggestions
order by kind = 'unmatched_row' asc, kind asc, advice asc, citations desc, seed asc, subject asc
