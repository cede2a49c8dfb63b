-- Each number of a reworded sentence, with the clause that says what it is the number of. A range is one amount.
{{ config(materialized='ephemeral') }}

with cells as (
    select
        *,
        generate_subscripts(string_split(plain_claim, '|'), 1) as cell_number,
        unnest(string_split(plain_claim, '|')) as cell
    from {{ ref('int_reworded_sentences') }}
),

cut as (
    select
        * exclude (cell, table_header),
        coalesce(string_split(table_header, '|')[cell_number], '') as column_label,
        regexp_split_to_array(
            regexp_replace(
                regexp_replace(cell, '(?i)(between \S+(?: \pL+ion)?) and ', '\1 to ', 'g'),
                '(?:,| \() ?(billed|paid|when|if) ', ' \1 ', 'g'
            ),
            '[;()→]|, | (?:and|but|or|while|whereas|versus|vs\.?|according to) '
        ) as clauses
    from cells
),

clauses as (
    select * exclude (clauses), generate_subscripts(clauses, 1) as clause_number, unnest(clauses) as sentence from cut
),

tokens as (
    {{ tokens_in_place('clauses') }}
),

numbers as (
    select
        tokens.*,
        figures.* exclude (token),
        [tokens.passage_number, tokens.cell_number, tokens.clause_number, tokens.position] as place,
        regexp_matches(tokens.before, '(?:[\d%kKmMB]|ion)(?: ?[-–—] ?| to )$') as ends_range
    from tokens
    inner join {{ ref('int_figures') }} as figures on tokens.token = figures.token
    -- The 4 of "GPT-4", and the parts of a time, a date, a telephone number or a sum, measure nothing.
    where
        not figures.is_second_reading
        and not regexp_matches(tokens.before, '(?:\p{Lu}-?|\d[:/]|#)$')
        and not regexp_matches(tokens.after, '^(?:[:/]\d|(?:st|nd|rd|th)\b)')
        and not regexp_matches(tokens.sentence, '\b\d{3}[-.]\d{4}\b|\b\d{4}-\d\d-\d\d\b')
        and not (
            contains(tokens.plain_claim, ' = ')
            and (figures.kind = 'number' or regexp_matches(tokens.sentence, '\d%? [*×+] \$?\d'))
        )
    -- Beside another number, a year only dates it.
    qualify figures.kind != 'year' or bool_and(figures.kind = 'year') over (
            partition by tokens.later_answer_id, tokens.side, tokens.claim_id, tokens.cell_number, tokens.clause_number
        )
),

grouped as (
    select
        *,
        max(if(ends_range, null, place)) over (partition by later_answer_id, side, claim_id order by place) as opening
    from numbers
)

select
    later_answer_id,
    side,
    claim_id,
    opening as place,
    any_value(heading) as heading,
    any_value(column_label) as column_label,
    any_value(plain_claim) as plain_claim,
    arg_min(sentence, grouped.place) as clause,
    arg_min(before, grouped.place) as words_before,
    arg_max(after, grouped.place) as words_after,
    -- Both values of "15–20%" have that one text.
    concat_ws(
        '–',
        arg_min(figure, grouped.place),
        nullif(arg_max(figure, grouped.place), arg_min(figure, grouped.place))
    ) as amount,
    list_sort(list(value)) as amount_values,
    arg_min(kind, (kind = 'number', grouped.place, kind)) as kind,
    max(currency) as currency,
    max(tolerance) as tolerance,
    bool_or(is_figure) as is_figure
from grouped
where opening is not null
group by later_answer_id, side, claim_id, opening
