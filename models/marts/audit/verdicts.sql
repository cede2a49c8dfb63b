select
    verdicts.pair_id,
    pairs.engine,
    verdicts.labeller,
    verdicts.is_model,
    verdicts.label,
    verdicts.status,
    verdicts.stated_label,
    verdicts.quote,
    verdicts.is_quote_on_page,
    verdicts.note,
    verdicts.is_counted,
    verdicts.judged_at,
    verdicts.score,
    verdicts.combined_score
from {{ ref('int_verdicts') }} as verdicts
inner join {{ ref('int_pairs') }} as pairs on verdicts.pair_id = pairs.pair_id
where verdicts.is_latest
