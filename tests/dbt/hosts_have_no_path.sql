{{ config(severity='warn') }}

with listed as (
    select alias as site from {{ ref('company_aliases') }}
    union all
    select host as site from {{ ref('directories') }}
)

select site from listed
where regexp_matches(site, '[^:/]/[^/]')
