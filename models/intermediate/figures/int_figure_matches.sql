-- A figure of a claim and a token of a page that is the same, exactly or allowing for rounding and number words.
with sought as (
    select
        comparisons.content_id,
        claim_figures.*
    from (select distinct claim_id, content_id from {{ ref('int_comparisons') }}) as comparisons
    inner join {{ ref('int_claim_figures') }} as claim_figures on comparisons.claim_id = claim_figures.claim_id
),

page_tokens as (
    select
        content_id,
        unnest(tokens) as token
    from {{ ref('int_page_tokens') }}
),

on_page as (
    select
        page_tokens.content_id,
        figures.*
    from page_tokens
    inner join {{ ref('int_figures') }} as figures on page_tokens.token = figures.token
)

select distinct
    sought.claim_id,
    sought.content_id,
    sought.figure as claim_figure,
    sought.value as claim_value,
    on_page.token as page_token,
    sought.is_figure and not on_page.is_spelled and sought.value = on_page.value as is_exact
from on_page
inner join sought
    on on_page.content_id = sought.content_id
    and on_page.value between sought.value - sought.tolerance and sought.value + sought.tolerance
where {{ is_same_kind('sought', 'on_page') }}
