-- Cuts each line of prose after every mark that may end a sentence, and after the citations that follow that mark.
-- A link that comes next, after a space, is a fragment of its own. int_sentences joins the fragments into sentences.
{% set link = '(?:' ~ [link_pattern(), named_link_pattern(), '<?' ~ url_pattern() ~ '>?'] | join('|') ~ ')' %}
{% set closing = '(?:["\\x27”’」）)*_]|' ~ raised_number_pattern() ~ ')*' %}
{% set citation = '(?:' ~ [
    aside_pattern(), numbered_link_pattern(), marker_pattern() ~ '(?:' ~ link_target_pattern() ~ ')?'
] | join('|') ~ ')' %}
{% set further = '(?:[,;]?\\s*' ~ citation ~ '|[,;]?' ~ link_pattern() ~ ')*' %}
{% set citations = '(?:' ~ link_pattern() ~ '|\\s*' ~ citation ~ ')' ~ further %}
{% set loose_links = link ~ '(?:[,;]?\\s*' ~ reference_pattern() ~ ')*\\s+' %}
{% set bullet = '(?:(?:' ~ citation ~ '|' ~ link_pattern() ~ ')\\s*|:\\s*|\\S)•\\s*' %}
{% set stop = '[.!?…。！？]+' ~ closing %}

with lines as (
    select
        *,
        case
            when kind = 'table_row' then [line]
            else regexp_extract_all(
                    line,
                    '(?s){{ loose_links }}|(?:{{ code_pattern() }}|{{ link_pattern() }}|{{ url_pattern() }}|.)+?'
                    || '(?:{{ stop }}{{ citations }}[.*]*\s*|{{ stop }}[\s\x{a0}]+'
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
        regexp_matches(line, '{{ stop }}\s*{{ link }}\s*$') as line_cites_after_stop,
        generate_subscripts(fragments, 1) as place,
        unnest(fragments) as fragment
    from lines
),

read as (
    select
        *,
        regexp_full_match(fragment, '{{ loose_links }}') as is_loose_link,
        -- Nothing but citations or punctuation. A long label with a stop after it is a sentence that is also a link.
        regexp_full_match(fragment, '(?:{{ reference_pattern() }}|{{ source_word_pattern() }}[*_]*[:：]|[^\pL\pN])*')
        and not regexp_matches(fragment, '^\s*\[[^\]]{25,}\]\(\S+\)[.!?]') as is_bare,
        regexp_extract(fragment, '^[\s*_"“(\[]*([\pL\pN]+|\S)', 1) as first_word,
        regexp_matches(first_word, '^\p{Lu}') as starts_upper,
        regexp_matches(first_word, '^(\p{Ll}+$|[,;:])') as starts_lower,
        lower(first_word) in (select lower(word) from {{ ref('stop_words') }}) as starts_with_stop_word
    from fragments
),

placed as (
    select
        *,
        line_start + sum(length(fragment)) over line - length(fragment) as start_index,
        -- A loose link is the first words of what follows it, unless that shows itself to be a sentence of its own.
        is_loose_link and not coalesce(lead(is_bare) over line, true) and not (
            coalesce(regexp_matches(lag(fragment) over line, '\pL\pL[^•]*$'), false)
            and not lead(starts_lower) over line
            and (
                line_cites_after_stop
                or (lead(starts_upper) over line and lead(starts_with_stop_word) over line)
                or regexp_matches(fragment, '^(?:{{ domain_link_pattern() }}|<?http)')
            )
        ) as opens_sentence
    from read
    window line as (partition by answer_id, line_number order by place)
)

select
    * exclude (line_start, start_index, line_cites_after_stop, is_loose_link, is_bare),
    start_index::integer as start_index,
    is_bare and not opens_sentence as is_wordless,
    regexp_matches(fragment, '(?:{{ citation }}|{{ link }})[\s.!?。*]*$') as ends_in_citation,
    lower(regexp_extract(right(fragment, 40), '(?:^|[^\pL\pN.\x27’&])(\pL[\pL.]*)\.[\s*_\x{a0}]*$', 1)) as last_word,
    lower(regexp_extract(right(fragment, 40), '(\pL+)[ *]+\pL\.[\s*_]*$', 1)) as word_before_letter,
    -- The letter in "N/A." or "USB-C." is no initial.
    regexp_matches(right(fragment, 10), '\pL[/-]\pL\.[\s*_]*$') as ends_in_joined_letter
from placed
