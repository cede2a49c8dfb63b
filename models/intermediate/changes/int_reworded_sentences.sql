-- The sentences with a number that one of two successive answers has and the other does not, word for word.
{{ config(materialized='ephemeral') }}

with sides as (
    select
        answer_id as later_answer_id,
        unnest(['before', 'after']) as side,
        unnest([previous_answer_id, answer_id]) as own_answer_id
    from {{ ref('int_successions') }}
),

lines as (
    select
        *,
        regexp_matches(first_value(sentence) over in_line, '^\s') as is_indented,
        first_value(text) over in_line as line_opening,
        count(*) filter (where line_kind != 'table_row') over (partition by answer_id order by passage_number)
            as table_number
    from {{ ref('int_answer_passages') }}
    where answer_id in (select own_answer_id from sides)
    window in_line as (partition by answer_id, line_number order by passage_number)
),

-- "Price: $20" says what it is about only through the heading, the list item or the table's first row above it.
placed as (
    select
        *,
        concat_ws(
            ' ',
            last_value(if(line_kind = 'heading', text, null) ignore nulls) over so_far,
            if(is_indented, last_value(if(is_indented, null, line_opening) ignore nulls) over so_far, null)
        ) as heading,
        if(line_kind = 'table_row', first_value(text) over in_table, '') as table_header
    from lines
    window
        so_far as (partition by answer_id order by passage_number),
        in_table as (partition by answer_id, table_number, line_kind order by passage_number)
)

select
    sides.later_answer_id,
    sides.side,
    placed.claim_id,
    placed.passage_number,
    placed.heading,
    placed.table_header,
    plain.plain_claim
from placed
inner join {{ ref('int_plain_sentences') }} as plain on placed.claim_id = plain.claim_id and len(plain.tokens) > 0
inner join sides on placed.answer_id = sides.own_answer_id
qualify
    count(distinct sides.side) over (partition by sides.later_answer_id, placed.heading, plain.plain_claim) = 1
