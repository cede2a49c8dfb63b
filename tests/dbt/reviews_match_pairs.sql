{{ config(severity='warn') }}

select pair_id, reason from {{ ref('pair_reviews') }}
where decision is not null and lower(pair_id) not in (select pair_id from {{ ref('pairs') }})
