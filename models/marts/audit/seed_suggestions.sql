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
