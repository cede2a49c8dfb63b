{{ config(severity='warn') }}

select subject as url from {{ ref('seed_suggestions') }}
where seed = 'page_overrides.csv'
