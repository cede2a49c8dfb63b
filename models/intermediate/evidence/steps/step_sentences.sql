{{ config(materialized='ephemeral') }}

with pages as (
    select
        content_id,
        {{ sentences_of(both_readings('contents')) }} as sentences
    from {{ ref('stg_raw__contents') }} as contents
    where content_id in (select content_id from {{ ref('step_readings') }})
),

-- A run with no stop, such as a dump of data, is cut into short ones.
bounded as (
    select
        content_id,
        flatten(list_transform(sentences, lambda sentence: case
            when strlen(sentence) < 900 then [sentence]
            else regexp_extract_all(sentence, '(?s).{1,400}\S{0,40}\s?')
        end)) as sentences
    from pages
)

select
    content_id,
    generate_subscripts(sentences, 1) as place,
    unnest(sentences) as sentence
from bounded
