-- Every judge and rung against people, and every judge against each other judge.
select
    predictions.rater,
    others.rater as reference,
    predictions.label as rater_label,
    others.label as reference_label,
    count(*) as pairs
from {{ ref('int_predictions') }} as predictions
inner join {{ ref('int_ratings') }} as others on predictions.pair_id = others.pair_id
where others.rater = 'people' or (predictions.rater like 'judge:%' and predictions.rater < others.rater)
group by all
