{{ config(materialized='ephemeral') }}

with quotations as (
    select
        reading_id,
        content_id,
        trim(unnest(regexp_extract_all(
            claim,
            '“[^“”]+”|"[^"]+"|„[^“”]+[“”]|«[^»]+»|「[^」]+」|(?:^| )‘[^‘]+’\B|(?:^| )\x27\b(?:[^\x27]|\b\x27\b)+\x27\B'
        )))[2:-2] as text
    from {{ ref('step_readings') }}
    where is_cited
),

-- What an ellipsis leaves out, and what brackets put in, is not sought. Nor is a word with a bracket in it: "[T]he".
parts as (
    select distinct
        *,
        list_filter(
            list_transform(
                regexp_split_to_array(text, '…|\. ?\. ?\.|\pL*\[[^\]]*\]\pL*'), lambda part: {{ quotable('part') }}
            ),
            lambda part: trim(part) != ''
        ) as parts,
        string_split(trim(regexp_replace(array_to_string(parts, ''), ' +', ' ', 'g')), ' ') as words
    from quotations
),

texts as (
    {{ page_texts('parts') }}
),

pages as (
    select content_id, {{ quotable('text') }} as wording from texts
),

sought as (
    select
        parts.*,
        len(list_filter(parts.parts, lambda part: not contains(pages.wording, part))) = 0 as is_on_page
    from pages
    inner join parts on pages.content_id = parts.content_id
    -- One word in quotation marks is a term, and not somebody's words.
    where len(parts.words) > 1
),

-- The sentences of the evidence, and whatever they quote.
spoken as (
    select
        reading_id,
        round,
        unnest(
            [sentence] || regexp_extract_all(sentence, '(?:["“‘]|\B\x27)((?:[^"“”\x27’]|\b[\x27’]\b)+)["”\x27’]', 1)
        ) as said
    from {{ ref('step_evidence') }}
    where reading_id in (select reading_id from sought)
),

-- Where the quotation is not on the page, also each stretch as long or a word longer, to show what stands in its place.
passages as (
    select
        sought.reading_id,
        sought.text,
        sought.words,
        spoken.round,
        regexp_extract_all(spoken.said, '\S+') as said_words,
        unnest([spoken.said] || if(sought.is_on_page, [], flatten(list_transform(
            range(1, len(said_words) - len(sought.words) + 2),
            lambda start: [
                array_to_string(said_words[start:start + len(sought.words) - 1], ' '),
                array_to_string(said_words[start:start + len(sought.words)], ' ')
            ]
        )))) as said
    from sought
    inner join spoken on sought.reading_id = spoken.reading_id
),

-- Each of those, by how many of the quotation's words it has, and how many stand in the same order.
compared as (
    select
        reading_id,
        text,
        round,
        said,
        {{ quotable('said') }} as wording,
        starts_with(wording, ' ' || words[1] || ' ')::integer
        + ends_with(wording, ' ' || words[-1] || ' ')::integer as ends_alike,
        len(list_filter(words, lambda word: contains(wording, ' ' || word || ' '))) / len(words) as word_share,
        len(list_filter(
            range(1, len(words)),
            lambda place: contains(wording, ' ' || words[place] || ' ' || words[place + 1] || ' ')
        )) / (len(words) - 1) as joins
    from passages
),

nearest as (
    select
        reading_id,
        text,
        max(joins) as joins,
        bool_or(word_share >= 0.7 and joins >= 0.3) as is_much_alike,
        arg_max(said, (joins, ends_alike, -length(said), -round, said)) as wording
    from compared
    group by reading_id, text
)

select
    sought.reading_id,
    sought.text,
    -- A few words may be a label, and words that are mostly capitalised a title, which pages shorten.
    len(sought.words) < 3
    or 2 * len(regexp_extract_all(sought.text, ' \p{Lu}')) >= len(sought.words) - 1 as is_doubtful,
    case
        when sought.is_on_page and (len(sought.words) > 3 or nearest.joins > 0) then 'in_context'
        when sought.is_on_page then 'elsewhere'
        when not is_doubtful and len(sought.words) > 3 and nearest.is_much_alike then 'differs'
        else 'absent'
    end as status,
    case when sought.is_on_page and nearest.joins > 0 then nearest.wording end as own_text,
    nearest.wording as other_text
from sought
left join nearest on sought.reading_id = nearest.reading_id and sought.text = nearest.text
