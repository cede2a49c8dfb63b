-- What rests on what, at any distance. Whatever is wrong with a card spreads along these paths.
with recursive cards as (
    select * from {{ ref('int_cards') }}
),

edges as (
    select card_id, unnest(links, recursive := true) from cards
),

-- One path is kept for each two cards and number of steps.
spread (card_id, base_id, steps) as (
    select card_id, card_id as base_id, [card_id] as steps from cards
    union all
    select edges.card_id, spread.base_id, min(list_append(spread.steps, edges.card_id))
    from spread
    inner join edges on spread.card_id = edges.parent
    where edges.link in ('rests_on', 'answered_by')
    group by edges.card_id, spread.base_id
)

select
    card_id,
    base_id,
    array_to_string(arg_min(steps, (len(steps), steps)), ' > ') as path
from spread
group by card_id, base_id
