{{ config(severity='warn') }}

select url from {{ ref('page_overrides') }}
where {{ clean_url('url') }} not in (select url from {{ ref('int_pages') }} where overridden_by is not null)
