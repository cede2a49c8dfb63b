{{ config(materialized='ephemeral') }}

with numbers as (
    select
        reading_id,
        detail_kind as kind,
        text,
        position,
        value,
        status,
        step_number_details.kind = 'year' as is_year,
        is_year or is_label as says_which,
        is_exact_in_context as is_exact,
        is_doubtful,
        page_figure as own_text,
        rivals.text as other_text,
        rivals.place as other_place,
        rivals.fit
    from {{ ref('step_number_details') }} as step_number_details
),

details as (
    select * from numbers
    union all by name
    select *, 'quotation' as kind from {{ ref('step_quotation_details') }}
    union all by name
    select *, 'name' as kind from {{ ref('step_name_details') }}
),

-- "The page says" is said only of a page that is plainly about the same thing.
guarded as (
    select
        details.*,
        -- A page in another language may have a passage in the claim's, with the very same words.
        (coalesce(languages.is_other_language, true) and coalesce(details.fit, 0) < 6)
        or bool_or(details.kind = 'name' and details.status = 'absent' and not details.is_doubtful) over reading
        or (
            details.says_which and bool_or(
                not details.says_which and details.kind != 'name'
                and details.status in ('absent', 'differs') and not details.is_doubtful
            ) over reading
        )
        or (
            details.fit < 4 and bool_or(
                details.kind = 'figure' and not details.is_year
                and details.status = 'absent' and not details.is_doubtful
            ) over reading
        ) as may_be_other_subject
    from details
    left join {{ ref('step_languages') }} as languages on details.reading_id = languages.reading_id
    window reading as (partition by details.reading_id)
),

settled as (
    select
        * replace (case
            when status = 'differs' and may_be_other_subject is true then if(own_text is null, 'absent', 'elsewhere')
            else status
        end as status)
    from guarded
)

select
    reading_id,
    row_number() over (partition by reading_id order by position asc, kind desc, text asc, value asc) as detail_number,
    kind,
    text,
    status,
    {{ on_one_line("if(status = 'differs', other_text, own_text)") }} as page_text,
    case when status = 'differs' then other_place end as other_place,
    value,
    coalesce(is_year, false) as is_year,
    coalesce(is_exact, false) as is_exact,
    coalesce(is_doubtful, false) as is_doubtful
from settled
