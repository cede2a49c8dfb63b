select * from {{ ref('int_questions') }}
