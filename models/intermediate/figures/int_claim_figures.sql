with tokens as (
    select
        claim_id,
        unnest(tokens) as token
    from {{ ref('int_claims') }}
)

select
    tokens.claim_id,
    figures.figure,
    figures.kind,
    figures.currency,
    figures.value,
    figures.tolerance,
    figures.is_figure
from tokens
inner join {{ ref('int_figures') }} as figures on tokens.token = figures.token
-- A number in words gives a claim no figure, but may help it on the rung that allows for them.
where (figures.is_figure or figures.is_spelled) and not figures.is_second_reading
group by all
