{{ config(materialized='ephemeral') }}

select
    lower(pair_id) as pair_id,
    lower(decision) as decision,
    reviewer,
    reason
from {{ ref('pair_reviews') }}
where decision is not null
