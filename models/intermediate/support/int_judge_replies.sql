-- Reads each reply of a judge. What is not clearly one verdict is unusable, and is never a pass.
with replies as (
    select
        *,
        {{ without_thinking('reply_text') }} as reply,
        {{ json_in_reply('reply_text') }} as fields
    from {{ ref('stg_raw__verdicts') }}
),

read as (
    select
        *,
        upper(trim(coalesce(
            fields ->> 'verdict',
            fields ->> 'label',
            case lower(fields ->> 'supported') when 'false' then 'UNSUPPORTED' when 'true' then 'SUPPORTED' end,
            regexp_extract(
                reply,
                '(?i)^\W*(?:verdict\W+)?((?:un|not[ _]|partially[ _])?supported|partial)[*_ ]*(?:$|[.:\n-])', 1
            )
        ))) as said,
        case
            when said = 'SUPPORTED' then 'SUPPORTED'
            when regexp_full_match(said, 'PARTIAL(LY[ _]SUPPORTED)?') then 'PARTIAL'
            when regexp_full_match(said, '(UN|NOT[ _])SUPPORTED') then 'UNSUPPORTED'
        end as stated_label,
        nullif(trim(fields ->> 'quote'), '') as quote
    from replies
),

checked as (
    select
        *,
        length({{ squeeze('quote') }}) >= {{ var('min_quote_characters') }} and {{ has_quote('excerpt', 'quote') }}
            as is_quote_on_page
    from read
)

select
    verdict_id,
    judged_at,
    judge,
    claim,
    content_id,
    stated_label,
    quote,
    is_quote_on_page,
    case
        when stated_label is null then 'unusable'
        when stated_label != 'UNSUPPORTED' and is_quote_on_page is not true then 'quote_not_on_page'
        else 'usable'
    end as status
from checked
