select
    format_version,
    is_example
from {{ source('raw', 'study') }}
