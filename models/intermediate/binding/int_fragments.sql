-- Cuts each line of prose after every mark that may end a sentence, and after the citations that follow that mark.
-- int_sentences joins the fragments that are not whole sentences.
{% set whole = code_pattern() ~ '|' ~ link_pattern() ~ '|' ~ url_pattern() %}
{% set closing = '["\\x27”’」）)*_]*' %}
{% set citation = '(?:' ~ [
    aside_pattern(), numbered_link_pattern(), domain_link_pattern(),
        marker_pattern() ~ '(?:' ~ link_target_pattern() ~ ')?'
] | join('|') ~ ')' %}
{% set citations = '(?:' ~ link_pattern() ~ '|\\s*' ~ citation ~ ')(?:[,;]?\\s*' ~ citation ~ ')*' %}
{% set bullet = '(?:' ~ citation ~ '\\s*|:\\s*|\\S)•\\s*' %}
{% set stop = '[.!?…。！？]+' ~ closing %}

with lines as (
    select
        *,
        case
            when kind = 'table_row' then [line]
            else regexp_extract_all(
                    line,
                    '(?s)(?:{{ whole }}|.)+?(?:{{ stop }}{{ citations }}[.*]*\s*|{{ stop }}[\s\x{a0}]+'
                    || '|[。！？]+{{ closing }}|{{ bullet }}|$)'
                )
        end as fragments
    from {{ ref('int_answer_lines') }}
    where kind in ('heading', 'table_row', 'list_item', 'text')
),

fragments as (
    select
        answer_id,
        line_number,
        kind as line_kind,
        start_index as line_start,
        length(line) as line_length,
        generate_subscripts(fragments, 1) as place,
        unnest(fragments) as fragment
    from lines
)

select
    * exclude (line_start),
    (
        line_start + sum(length(fragment)) over (partition by answer_id, line_number order by place) - length(fragment)
    )::integer as start_index,
    regexp_matches(fragment, '(?:{{ citation }}|{{ link_pattern() }})[\s.!?。*]*$') as ends_in_citation,
    -- Nothing but citations or punctuation. A long label with a stop after it is a sentence that is also a link.
    regexp_full_match(fragment, '(?:{{ reference_pattern() }}|{{ source_word_pattern() }}[*_]*[:：]|[^\pL\pN])*')
    and not regexp_matches(fragment, '^\s*\[[^\]]{25,}\]\(\S+\)[.!?]') as is_wordless,
    regexp_extract(fragment, '^[\s*_"“(\[]*([\pL\pN]+|\S)', 1) as first_word,
    lower(regexp_extract(right(fragment, 40), '(?:^|[^\pL\pN.\x27’&])(\pL[\pL.]*)\.[\s*_\x{a0}]*$', 1)) as last_word,
    lower(regexp_extract(right(fragment, 40), '(\pL+)[ *]+\pL\.[\s*_]*$', 1)) as word_before_letter,
    -- The letter in "N/A." or "USB-C." is no initial.
    regexp_matches(right(fragment, 10), '\pL[/-]\pL\.[\s*_]*$') as ends_in_joined_letter
from fragments
