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

hand_picked as (
    select rater from {{ ref('label_selection') }}
    where selection = 'hand_picked'
),

totals as (
    select
        rater,
        reference,
        rater in (select rater from hand_picked) or reference in (select rater from hand_picked) as is_hand_picked,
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
    totals.agreed::bigint as k,
    totals.compared::bigint as n,
    totals.agreed / totals.compared as rate,
    {% for column, sign in [('ci_low', '-'), ('ci_high', '+')] %}
        case
            when not totals.is_hand_picked
                then {{ wilson_bound('totals.agreed / totals.compared', 'totals.compared', sign) }}
        end as {{ column }},
    {% endfor %}
    (totals.agreed * totals.compared - coalesce(by_chance.products, 0))
    / nullif(totals.compared * totals.compared - coalesce(by_chance.products, 0), 0) as kappa,
    totals.is_hand_picked
from totals
left join by_chance on totals.rater = by_chance.rater and totals.reference = by_chance.reference
