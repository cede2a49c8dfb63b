with readings as (
    select wanted.claim_id, wanted.content_id, wanted.is_cited, readings.details
    from {{ ref('int_readings') }} as readings
    inner join {{ ref('int_readings_wanted') }} as wanted on readings.reading_id = wanted.reading_id
),

details as (
    select
        claim_id,
        content_id,
        is_cited,
        generate_subscripts(details, 1) as detail_number,
        unnest(details, recursive := true)
    from readings
),

-- The figure check reads the page whole, and so may find a figure that runs over the end of a sentence.
on_page as (
    select distinct claim_id, content_id, claim_figure, claim_value from {{ ref('int_figure_matches') }}
)

select
    details.* replace (
        if(details.status = 'absent' and on_page.claim_id is not null, 'elsewhere', details.status) as status
    )
from details
left join on_page
    on details.claim_id = on_page.claim_id
    and details.content_id = on_page.content_id
    and details.text = on_page.claim_figure
    and details.value = on_page.claim_value
