-- Where each answer mentions a listed name, as whole words.
with typed as (
    select answer_id, line_number, passage_number, {{ plain_characters('text') }} as text
    from {{ ref('int_answer_passages') }}
),

lettered as (
    select * replace ({{ plain_letters('text') }} as text) from typed
),

separated as (
    select * replace ({{ plain_separators('text') }} || ' ' as text) from lettered
),

passages as (
    select
        *,
        sum(length(text)) over (partition by answer_id, line_number order by passage_number) - length(text)
            as start_index
    from separated
),

-- A line is searched whole, since a name such as "Zest! Kitchens" can look like the end of a sentence.
lines as (
    select
        answer_id,
        line_number,
        ' ' || string_agg(text, '' order by passage_number) as line,
        lower(line) as lower_line
    from passages
    group by answer_id, line_number
),

cut as (
    select
        lines.answer_id,
        lines.line_number,
        forms.*,
        string_split(if(forms.needs_capitals, lines.line, lines.lower_line), forms.form) as pieces
    from lines
    inner join {{ ref('int_listed_forms') }} as forms
        on contains(if(forms.needs_capitals, lines.line, lines.lower_line), forms.form)
),

pieces as (
    select * exclude (pieces), generate_subscripts(pieces, 1) as place, unnest(pieces) as piece from cut
),

-- The name stands between each piece and the next.
occurrences as (
    select
        answer_id,
        line_number,
        canonical,
        name,
        sum(length(piece) + length(form)) over in_line - 1 as end_index,
        end_index - length(form) as start_index,
        right(piece, 1) || left(lead(piece) over in_line, 1) as neighbours
    from pieces
    window in_line as (partition by answer_id, line_number, canonical, form, needs_capitals order by place)
),

whole_words as (
    select distinct * exclude (neighbours) from occurrences
    where regexp_full_match(neighbours, '[^\p{Latin}\pN]{2}')
),

-- The "Delta" of "Delta Dental" is no mention of Delta.
mentions as (
    select * from whole_words
    qualify end_index > coalesce(max(end_index) over (
            partition by answer_id, line_number order by start_index asc, end_index desc
            groups between unbounded preceding and 1 preceding
        ), 0)
)

select
    mentions.answer_id,
    mentions.canonical,
    min(mentions.name) as name,
    [mentions.line_number, mentions.start_index]::bigint[] as position,
    opening.passage_number as first_passage,
    max(closing.passage_number) as last_passage
from mentions
asof join passages as opening
    on mentions.answer_id = opening.answer_id and mentions.line_number = opening.line_number
    and mentions.start_index >= opening.start_index
asof join passages as closing
    on mentions.answer_id = closing.answer_id and mentions.line_number = closing.line_number
    and mentions.end_index > closing.start_index
group by mentions.answer_id, mentions.canonical, position, opening.passage_number
