-- Each answer with its reasoning and markup blanked out. It keeps its length and its lines, so offsets still hold.
with answers as (
    select
        answer_id,
        -- ChatGPT's token for a link becomes Markdown's.
        regexp_replace(
            answer,
            '\x{e200}url\x{e202}([^\x{e200}-\x{e202}]*)\x{e202}(https?://[^\x{e200}-\x{e202}]*)\x{e201}',
            '{{ blank() * 3 }}[\1](\2)',
            'g'
        ) as answer,
        -- Some servers drop the tag that opens the reasoning.
        case
            when not regexp_matches(answer, '{{ reasoning_start_pattern() }}')
                then length(regexp_extract(answer, '(?s)^.*?[^`]{{ reasoning_end_pattern() }}'))
            else 0
        end as opening_reasoning
    from {{ ref('int_answers') }}
    where status = 'OK'
),

-- Code is taken whole, so that a tag which it quotes stays. So is a lost marker, which is counted later.
{% set kept = code_block_pattern() ~ '|' ~ code_pattern() ~ '|' ~ lost_marker_pattern() %}
cut as (
    select
        answer_id,
        left(answer, opening_reasoning) as opening,
        string_split(
            regexp_replace(
                replace(answer[opening_reasoning + 1:], chr(1), ' '),
                '({{ kept }})|({{ reasoning_pattern() }}|{{ markup_pattern() }})',
                '\1' || chr(1) || '\2' || chr(1),
                'g'
            ),
            chr(1)
        ) as pieces
    from answers
)

select
    answer_id,
    regexp_replace(opening, '[^\n]', '{{ blank() }}', 'g') || array_to_string(
        list_transform(
            range(1, len(pieces) + 1),
            lambda place: if(place % 2 = 1, pieces[place], regexp_replace(pieces[place], '[^\n]', '{{ blank() }}', 'g'))
        ),
        ''
    ) as text
from cut
