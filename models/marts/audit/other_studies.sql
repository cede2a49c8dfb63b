select
    study,
    systems,
    unit,
    judge,
    low_percent::double / 100 as low,
    coalesce(high_percent, low_percent)::double / 100 as high,
    source,
    lower(provenance) != 'read' as is_second_hand
from {{ ref('published_rates') }}
