-- One label for each pair from each judge, and one from people together: the commonest, unless they are tied.
with verdicts as (
    select * from {{ ref('int_verdicts') }}
    where is_latest and is_counted and label is not null
),

votes as (
    select
        pair_id,
        label,
        count(*) as votes
    from verdicts
    where not is_model
    group by pair_id, label
    qualify votes = max(votes) over (partition by pair_id)
)

select
    pair_id,
    'judge:' || labeller as rater,
    label
from verdicts
where is_model
union all
select
    pair_id,
    'people' as rater,
    any_value(label) as label
from votes
group by pair_id
having count(*) = 1
