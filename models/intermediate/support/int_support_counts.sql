-- The same labels under each convention: partial support fails or passes, and unreadable pages are dropped or fail.
with pairs as (
    select * from {{ ref('int_pairs') }}
),

rated as (
    select
        ratings.*,
        pairs.snapshot,
        pairs.engine,
        pairs.page_class
    from {{ ref('int_ratings') }} as ratings
    inner join pairs on ratings.pair_id = pairs.pair_id
),

readable as (
    select
        snapshot,
        engine,
        count(*) as pairs
    from pairs
    where page_class = 'live'
    group by snapshot, engine
),

coverage as (
    select
        rated.rater,
        rated.snapshot,
        rated.engine,
        count(*) / any_value(readable.pairs) as share_rated
    from rated
    inner join readable on rated.snapshot = readable.snapshot and rated.engine = readable.engine
    where rated.page_class = 'live'
    group by rated.rater, rated.snapshot, rated.engine
),

-- A rater who saw a tenth of the readable pairs is given a seeded tenth of the unreadable ones, so that end to end
-- the two stand in their true proportion.
unreadable as (
    select
        pairs.pair_id,
        coverage.rater,
        'UNAVAILABLE' as label
    from pairs
    inner join coverage on pairs.snapshot = coverage.snapshot and pairs.engine = coverage.engine
    left join rated on pairs.pair_id = rated.pair_id and coverage.rater = rated.rater
    where pairs.page_class != 'live'
    window in_order as (partition by coverage.rater, pairs.snapshot, pairs.engine)
    qualify
        rated.pair_id is null
        and row_number() over (in_order order by rated.pair_id is null, pairs.sample_order, pairs.pair_id)
        <= round(coverage.share_rated * count(*) over in_order)
),

labels as (
    select pair_id, rater, label from rated
    union all
    select * from unreadable
),

conventions (convention, is_partial_passing, is_unreadable_failing) as (
    values
    ('full_readable', false, false),
    ('partial_readable', true, false),
    ('full_end_to_end', false, true),
    ('partial_end_to_end', true, true)
),

by_claim as (
    select
        labels.rater,
        conventions.convention,
        pairs.answer_id,
        count(*) as pairs,
        count(*) filter (where labels.label = 'SUPPORTED' or (
            labels.label = 'PARTIAL'
            and conventions.is_partial_passing
        ))
            as supported_pairs
    from labels
    inner join pairs on labels.pair_id = pairs.pair_id
    cross join conventions
    where labels.label != 'UNAVAILABLE' or conventions.is_unreadable_failing
    group by labels.rater, conventions.convention, pairs.answer_id, pairs.claim_id
)

select
    rater,
    convention,
    answer_id,
    sum(pairs)::bigint as pairs,
    sum(supported_pairs)::bigint as supported_pairs,
    count(*) as claims,
    count(*) filter (where supported_pairs > 0) as supported_claims
from by_claim
group by rater, convention, answer_id
