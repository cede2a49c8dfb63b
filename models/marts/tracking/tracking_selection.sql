select
    scope,
    reason,
    count(*) as answers
from {{ ref('int_tracked_answers') }}
group by scope, reason
