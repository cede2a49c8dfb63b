{{ config(materialized='ephemeral') }}

with texts as (
    {{ page_texts(ref('step_readings')) }}
),

pages as (
    select
        content_id,
        {{ sentences_of('text') }} as sentences
    from texts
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
