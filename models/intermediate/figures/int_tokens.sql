select unnest(tokens) as token from {{ ref('int_page_tokens') }}
union
select unnest(tokens) as token from {{ ref('int_plain_sentences') }}
