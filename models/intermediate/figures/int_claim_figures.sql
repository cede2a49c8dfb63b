with tokens as (
    select
        claim_id,
        unnest(tokens) as token
    from {{ ref('int_claims') }}
)

select distinct
    tokens.claim_id,
    figures.figure,
    figures.kind,
    figures.currency,
    figures.value,
    figures.tolerance,
    figures.is_figure,
    -- A year that matches says little, so it stands for a claim only if the claim has no other figure.
    figures.is_figure and (
        figures.kind != 'year'
        or not bool_or(figures.is_figure and figures.kind != 'year') over (partition by tokens.claim_id)
    ) as is_key_figure
from tokens
inner join {{ ref('int_figures') }} as figures on tokens.token = figures.token
-- A number in words gives a claim no figure, but may help it on the rung that allows for them.
where (figures.is_figure or figures.is_spelled) and not figures.is_second_reading
