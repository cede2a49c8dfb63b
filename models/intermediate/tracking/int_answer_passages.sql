-- What an answer says in its own voice: its sentences, and each name that it gives as a link on a line of its own.
with cited as (
    select claim_id, list_sort(list_distinct(list(url))) as urls
    from {{ ref('int_references') }}
    group by claim_id
),

sentences as (
    select
        sentences.answer_id,
        sentences.claim_id,
        -- A claim that was imported already split stands on no line.
        coalesce(sentences.line_number, sentences.sentence_number) as line_number,
        sentences.sentence_number,
        sentences.line_kind,
        sentences.sentence,
        sentences.claim as text,
        coalesce(cited.urls, []) as urls
    from {{ ref('int_sentences') }} as sentences
    left join cited on sentences.claim_id = cited.claim_id
    where sentences.claim != ''
),

lone_links as (
    select
        answer_id,
        line_number,
        kind,
        opens_paragraph,
        line as sentence,
        regexp_extract(line, '{{ link_pattern() }}') as link
    from {{ ref('int_answer_lines') }}
    where
        not is_in_source_list
        and regexp_full_match(line, '[^\pL\[]*{{ link_pattern() }}[^\pL\pN]*')
        and answer_id not in (select answer_id from sentences where line_kind = 'given')
),

labelled_links as (
    select
        answer_id,
        line_number,
        if(kind = 'source_entry', 'list_item', kind) as line_kind,
        sentence,
        {{ claim_text('link') }} as text,
        {{ url_in('link') }} as url
    from lone_links
    anti join sentences on lone_links.answer_id = sentences.answer_id and lone_links.line_number = sentences.line_number
    -- A plain link directly under a line of prose is that line's source.
    where kind != 'text' or opens_paragraph or contains(sentence, '**')
),

-- A number, an address or a title of many words stands for a source, and names nobody.
linked_names as (
    select
        * exclude (url),
        [{{ clean_url('url') }}] as urls
    from labelled_links
    where
        regexp_matches(text, '\pL')
        and not regexp_full_match(text, '[a-z0-9-]+(\.[a-z0-9-]+)+(/\S*)?')
        and len(string_split(text, ' ')) <= {{ var('linked_name_max_words') }}
),

passages as (
    select * from sentences
    union all by name
    select * from linked_names
)

select
    * exclude (sentence_number),
    row_number() over (partition by answer_id order by line_number, sentence_number) as passage_number
from passages
