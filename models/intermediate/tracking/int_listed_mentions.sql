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
            as start_index,
        text || lead(text, 1, '') over (partition by answer_id, line_number order by passage_number) as with_next
    from separated
),

-- A line is searched whole, since a name such as "Zest! Kitchens" can look like the end of a sentence.
lines as (
    select
        answer_id,
        line_number,
        ' ' || lower(string_agg(text, '' order by passage_number)) as line
    from passages
    group by answer_id, line_number
),

cut as (
    select
        lines.answer_id,
        lines.line_number,
        forms.*,
        string_split(lines.line, forms.lower_form) as pieces
    from lines
    inner join {{ ref('int_listed_forms') }} as forms on contains(lines.line, forms.lower_form)
),

pieces as (
    select * exclude (pieces), generate_subscripts(pieces, 1) as place, unnest(pieces) as piece from cut
),

-- The name stands between each piece and the next.
occurrences as (
    select
        * exclude (place, piece),
        (sum(length(piece) + length(lower_form)) over in_line - 1)::bigint as end_index,
        end_index - length(lower_form) as start_index,
        right(piece, 1) || left(lead(piece) over in_line, 1) as neighbours
    from pieces
    window in_line as (
        partition by answer_id, line_number, canonical, lower_form, exact_form, needs_initials order by place
    )
),

whole_words as (
    select
        occurrences.*,
        opening.passage_number as first_passage,
        (occurrences.start_index - opening.start_index)::bigint as place,
        substr(opening.with_next, place + 1, length(occurrences.lower_form)) as written,
        substr(opening.with_next, place + 1 + length(written), 30) as words_after
    from occurrences
    asof join passages as opening
        on occurrences.answer_id = opening.answer_id and occurrences.line_number = opening.line_number
        and occurrences.start_index >= opening.start_index
    where regexp_full_match(occurrences.neighbours, '[^\p{Latin}\p{Nd}]{2}')
),

capitalised as (
    select distinct answer_id, line_number, canonical, name, start_index, end_index, first_passage from whole_words
    where
        coalesce(written in (exact_form, upper(exact_form)), true)
        and not (needs_initials and regexp_matches(replace(written, ' and ', ' '), '(^| )\p{Ll}'))
        -- Any word has a capital at the start: "Close more deals" is no mention of Close, but "Close is cheap" is.
        and not (
            place = 0 and needs_initials and lower_form in (select word from {{ ref('int_ordinary_words') }})
            and regexp_matches(words_after, '^ \p{Ll}')
            and not regexp_matches(words_after, '^ (\pL*(s|ed|ly)|and|or|also|can|could|will|would|may|had)\b')
        )
),

-- The "Delta" of "Delta Dental" is no mention of Delta.
mentions as (
    select * from capitalised
    qualify end_index > coalesce(max(end_index) over (
            partition by answer_id, line_number order by start_index asc, end_index desc
            groups between unbounded preceding and 1 preceding
        ), 0)
)

select
    mentions.answer_id,
    mentions.canonical,
    min(mentions.name) as name,
    [mentions.line_number, mentions.start_index] as position,
    mentions.first_passage,
    max(closing.passage_number) as last_passage
from mentions
asof join passages as closing
    on mentions.answer_id = closing.answer_id and mentions.line_number = closing.line_number
    and mentions.end_index > closing.start_index
group by mentions.answer_id, mentions.canonical, position, mentions.first_passage
