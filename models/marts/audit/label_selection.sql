-- How each rater's pairs were chosen. Every sample is the first pairs in sample_order, so labels that leave wide gaps
-- in that order were picked in some other way, and estimate nothing.
with seen as (
    select
        pair_id,
        case when is_model then 'judge:' || labeller else 'people' end as rater,
        bool_or(label_id in (select label_id from {{ ref('int_labels') }})) as is_imported,
        bool_or(label != 'UNAVAILABLE') as is_judged
    from {{ ref('int_verdicts') }}
    where is_latest and is_counted
    group by all
),

pairs as (
    select
        pair_id,
        snapshot,
        engine,
        sample_order,
        coalesce(page_class = 'live', false) as is_live,
        -- Where no page was read, the rater must have read them elsewhere, and could have had any pair.
        is_live or not bool_or(is_live) over (partition by snapshot, engine) as is_eligible
    from {{ ref('int_pairs') }}
),

reaches as (
    select
        seen.rater,
        pairs.snapshot,
        pairs.engine,
        max(pairs.sample_order) as last_order
    from seen
    inner join pairs on seen.pair_id = pairs.pair_id
    group by all
),

totals as (
    select
        reaches.snapshot,
        reaches.rater,
        count(distinct reaches.engine) as engines,
        count(seen.pair_id) as labelled_pairs,
        count(*) filter (where seen.is_judged and not pairs.is_live) as unread_pairs,
        count(*) as eligible_pairs,
        count(*) filter (where pairs.sample_order <= reaches.last_order) as reached_pairs,
        bool_or(seen.is_imported) as is_imported
    from reaches
    inner join pairs on reaches.snapshot = pairs.snapshot and reaches.engine = pairs.engine
    left join seen on pairs.pair_id = seen.pair_id and reaches.rater = seen.rater
    where pairs.is_eligible or seen.pair_id is not null
    group by reaches.snapshot, reaches.rater
)

select
    * exclude (reached_pairs),
    case
        when labelled_pairs = eligible_pairs then 'all_pairs'
        when not is_imported or labelled_pairs / reached_pairs >= {{ var('min_share_of_sample_labelled') }}
            then 'sample'
        else 'hand_picked'
    end as selection
from totals
