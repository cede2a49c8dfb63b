with cells as (
    select
        rater,
        reference,
        rater_label,
        -- A rung's pass is set against full support.
        case
            when rater not like 'rung:%' then reference_label
            when reference_label = 'SUPPORTED' then 'PASS'
            else 'FAIL'
        end as reference_label,
        pairs
    from {{ ref('label_confusion') }}
),

totals as (
    select
        rater,
        reference,
        sum(pairs) as compared,
        coalesce(sum(pairs) filter (where rater_label = reference_label), 0) as agreed
    from cells
    group by rater, reference
),

by_chance as (
    select
        said.rater,
        said.reference,
        sum(said.pairs * labelled.pairs) as products
    from cells as said
    inner join cells as labelled
        on said.rater = labelled.rater and said.reference = labelled.reference
        and said.rater_label = labelled.reference_label
    group by said.rater, said.reference
)

select
    totals.rater,
    totals.reference,
    {{ proportion('totals.agreed', 'totals.compared') }},
    (totals.agreed * totals.compared - coalesce(by_chance.products, 0))
    / nullif(totals.compared * totals.compared - coalesce(by_chance.products, 0), 0) as kappa
from totals
left join by_chance on totals.rater = by_chance.rater and totals.reference = by_chance.reference
