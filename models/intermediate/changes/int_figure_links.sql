-- Which amount of the earlier answer is which of the later. Two are linked if each is the other's best fit.
with amounts as (
    select
        *,
        row_number() over (partition by later_answer_id, side, kind order by place) as turn,
        count(*) over (partition by later_answer_id, side, kind, list_sort(measures)) = 1 as is_only_one
    from {{ ref('int_described_amounts') }}
),

stretches as (
    select *, {{ nearby_stretches('turn') }} as stretch from amounts where side = 'before'
),

compared as (
    select
        later.later_answer_id as answer_id,
        earlier.claim_id as previous_claim_id,
        later.claim_id,
        earlier.place as previous_place,
        later.place,
        earlier.amount as previous_amount,
        later.amount,
        earlier.amount_values = later.amount_values and coalesce(earlier.currency = later.currency, true)
            as is_same_value,
        {{ jaccard('earlier.clause_words', 'later.clause_words') }} as clause_share,
        clause_share + {{ jaccard('earlier.sentence_words', 'later.sentence_words') }} / 2 as fit,
        abs(earlier.turn - later.turn) as distance,
        case
            {%- for names in ['names', 'heading_names'] %}
                when not list_has_all(later.words_around, earlier.{{ names }})
                    and not list_has_all(earlier.words_around, later.names || later.heading_names)
                    then 'no: other_name'
            {%- endfor %}
            {%- for column in ['periods', 'measures', 'counted'] %}
                when least(len(earlier.{{ column }}), len(later.{{ column }})) > 0
                    and not list_has_any(earlier.{{ column }}, later.{{ column }})
                    then 'no: other_{{ column }}'
            {%- endfor %}
            when len(earlier.clause_words) > 0 and clause_share >= {{ var('same_figure_min_share') }}
                then 'yes: same_words'
            when later.kind = 'percent' or not list_has_any(earlier.measures, later.measures) then 'no: other_words'
            -- "Acme costs $20" and "Acme currently charges new teams $15".
            when list_has_all(later.own_words, earlier.own_words) or list_has_all(earlier.own_words, later.own_words)
                then 'yes: same_measure'
            -- "It has 1,200 staff worldwide" and "Its latest headcount is 800".
            when earlier.is_only_one and later.is_only_one and least(len(earlier.own_words), len(later.own_words)) <= 3
                then 'yes: only_one_of_its_measure'
            else 'no: other_words'
        end as ruling
    from amounts as later
    inner join stretches as earlier
        on later.later_answer_id = earlier.later_answer_id
        and later.kind = earlier.kind
        and {{ stretch_of('later.turn') }} = earlier.stretch
    where later.side = 'after'
),

-- An amount that the other answer still gives for the same thing has not changed, whatever else fits it.
fitting as (
    select * from compared
    where starts_with(ruling, 'yes')
    qualify is_same_value or not (
            bool_or(is_same_value) over (partition by answer_id, place)
            or bool_or(is_same_value) over (partition by answer_id, previous_place)
        )
)

select * exclude (clause_share, fit, distance) from fitting
qualify
    row_number() over (partition by answer_id, place order by fit desc, distance asc, previous_place asc) = 1
    and row_number() over (partition by answer_id, previous_place order by fit desc, distance asc, place asc) = 1
