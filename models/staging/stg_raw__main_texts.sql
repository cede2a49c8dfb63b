select
    content_id,
    main_text
from {{ source('raw', 'main_texts') }}
