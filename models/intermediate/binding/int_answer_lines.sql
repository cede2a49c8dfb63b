-- Cuts each answer into lines without losing a character, so that offsets still hold, and says what each line is.
with answers as (
    select
        answer_id,
        -- A block of reasoning or code is taken whole.
        regexp_extract_all(
            answer, '(?s)[ \t]*<think>.*?(?:</think>|$)|[ \t]*```[^`\n]*\n.*?(?:\n[ \t]*```|$)|[^\n]*\n|[^\n]+'
        ) as lines
    from {{ ref('int_answers') }}
    where status = 'OK'
),

lines as (
    select
        answer_id,
        generate_subscripts(lines, 1) as line_number,
        unnest(lines) as line
    from answers
),

shaped as (
    select
        *,
        regexp_matches(line, 'https?://') as has_url,
        len(string_split(line, chr(10))) - 1 as line_ends,
        case
            when regexp_matches(line, '^[ \t]*(<think>|```[^`\n]*\n|<span style="display: ?none">)') then 'hidden'
            when not regexp_matches(line, '[^\s|:*_=-]') then 'blank'
            when regexp_matches(
                    line, '^[^\pL]*(?i:(key |main |primary |cited )?({{ source_word_pattern() }}|bibliography|'
                    || 'works cited|(foot|end)notes|learn more|further reading)'
                    || '( (cited|used|consulted|(and|&) \w+))?)[\s*_:：]*$'
                )
                then 'source_heading'
            when regexp_matches(line, '^[\s*_(>-]*{{ source_word_pattern() }}[*_]*[:：]')
                and regexp_matches(line, '{{ reference_pattern() }}')
                then 'source_entry'
            when regexp_matches(line, '^[\s*-]*\\?[\[【](\d{1,3}\\?[\]】][^(\[]|\^?[\w -]+\^?\]:)') and has_url
                then 'source_entry'
            when regexp_matches(line, '^\s*{{ raised_number_pattern() }}') and has_url then 'source_entry'
            when regexp_matches(line, '^\s*\[\^[\w-]+\^?\]:') then 'source_entry'
            when regexp_matches(
                    line,
                    '^{{ list_prefix_pattern() }}\**({{ link_pattern() }}|{{ url_pattern() }})[\s*]*$'
                )
                then 'source_entry'
            when regexp_matches(line, '^\s*#+\s|^\s*\*\*[^*]+[^*.!?\]]\*\*:?\s*$') then 'heading'
            when regexp_matches(line, '^\s*\|') then 'table_row'
            when regexp_matches(line, '^{{ list_prefix_pattern() }}') then 'list_item'
            else 'text'
        end as shape,
        -- A line of a bibliography, unless it cites in the way that a sentence does.
        has_url or regexp_matches(line, '^[\s*-]*\[\d+\]')
        or (shape = 'list_item' and not regexp_matches(line, '{{ marker_pattern() }}')) as could_be_source
    from lines
),

placed as (
    select
        *,
        sum(length(line)) over so_far - length(line) as start_index,
        -- As an editor counts, in which a block of code is many lines.
        1 + sum(line_ends) over so_far - line_ends as editor_line_number,
        count(*) filter (where shape in ('blank', 'heading')) over so_far as paragraph_number,
        -- A list of sources runs from its heading to the next heading or line of prose.
        last_value(
            case
                when shape = 'source_heading' then true
                when shape = 'heading' or (shape = 'text' and not could_be_source) then false
            end
            ignore nulls
        ) over so_far as is_under_sources,
        -- "Source: URL" directly under a line of one sentence, or indented under such a list item, is that sentence's.
        shape = 'source_entry'
        and regexp_full_match(line, '[\s*_(>-]*(?i:source)[*_]*:(?:{{ reference_pattern() }}|[^\pL\pN])+')
        and (lag(shape) over so_far = 'text' or (lag(shape) over so_far = 'list_item' and line like ' %'))
        and not regexp_matches(lag(line) over so_far, '\S\S\S[.!?]\S*\s+[\pL\pN]') as is_note_on_line_above
    from shaped
    window so_far as (partition by answer_id order by line_number)
)

select
    answer_id,
    line_number,
    editor_line_number::integer as editor_line_number,
    paragraph_number,
    start_index::integer as start_index,
    case
        when is_under_sources and could_be_source and shape != 'hidden' then 'source_entry'
        when is_note_on_line_above then 'text'
        else shape
    end as kind,
    line
from placed
