{{ config(materialized='ephemeral') }}

-- A page is judged by its first 20 long sentences, since its menus may be in English whatever it says.
with cited as (
    select * from {{ ref('step_readings') }}
    where is_cited
),

texts as (
    select
        content_id as text_id,
        array_to_string(min_by(left(sentence, 200), (strlen(sentence) < 60, place), 20), ' ') as text
    from {{ ref('step_sentences') }}
    where content_id in (select content_id from cited)
    group by content_id
    union all
    select distinct claim as text_id, claim as text from cited
),

votes as (
    select words.text_id, lower(language_words.language) as language, count(*) as words
    from (select text_id, unnest(string_split(lower(text), ' ')) as word from texts) as words
    inner join {{ ref('language_words') }} as language_words on words.word = lower(language_words.word)
    group by all
),

voted as (
    select text_id, arg_max(language, (words, language = 'en', language)) as language from votes group by text_id
),

-- With no telling word, a text in the Latin script is taken for English.
languages as (
    select
        texts.text_id,
        coalesce({{ script_of('texts.text') }}, voted.language, 'en') as language
    from texts
    left join voted on texts.text_id = voted.text_id
)

select
    cited.reading_id,
    of_claim.language != of_page.language as is_other_language
from cited
inner join languages as of_claim on cited.claim = of_claim.text_id
inner join languages as of_page on cited.content_id = of_page.text_id
