-- Which amount of the earlier answer is which of the later. Two are linked if each is the other's best fit.
with amounts as (
    select
        described.*,
        new_names.place is not null as has_new_name,
        row_number() over (in_answer order by described.place) as turn,
        count(*) over (
            partition by described.later_answer_id, described.side, described.kind, list_sort(described.measures)
        ) = 1 as is_only_one
    from {{ ref('int_described_amounts') }} as described
    left join {{ ref('int_newly_named_amounts') }} as new_names
        on described.later_answer_id = new_names.later_answer_id
        and described.side = new_names.side and described.place = new_names.place
    window in_answer as (partition by described.later_answer_id, described.side, described.kind)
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
        -- One end of a range, or a rounding that says so, is no change.
        coalesce(earlier.currency = later.currency, true) and (
            list_has_all(earlier.amount_values, later.amount_values)
            or list_has_all(later.amount_values, earlier.amount_values)
            or (
                len(earlier.amount_values) + len(later.amount_values) = 2
                and abs(earlier.amount_values[1] - later.amount_values[1]) < abs(earlier.leeway - later.leeway)
            )
        ) as is_same_value,
        {{ jaccard('earlier.clause_words', 'later.clause_words') }} as clause_share,
        clause_share + {{ jaccard('earlier.sentence_words', 'later.sentence_words') }} / 2 as fit,
        abs(earlier.turn - later.turn) as distance,
        list_has_any(earlier.measures, later.measures) as has_same_measure,
        -- The aspects, such as the period, in which each has a meaning that the other lacks.
        {%- for one, other in [('earlier', 'later'), ('later', 'earlier')] %}
            list_transform(
                list_filter({{ one }}.terms, lambda term: not list_contains({{ other }}.terms, term)),
                lambda term: split_part(term, ':', 1)
            ) as only_{{ one }},
        {%- endfor %}
        case
            when not list_has_all(later.words_around, earlier.names || earlier.heading_names)
                and not list_has_all(earlier.words_around, later.names || later.heading_names)
                then 'no: other_name'
            when (earlier.has_new_name and len(later.names) > 0) or (later.has_new_name and len(earlier.names) > 0)
                then 'no: new_name'
            when list_has_any(only_earlier, only_later) or list_contains(only_earlier || only_later, 'part')
                then 'no: other_terms'
            {%- for column in ['measures', 'counted_stems'] %}
                when not has_same_measure
                    and least(len(earlier.{{ column }}), len(later.{{ column }})) > 0
                    and not list_has_any(earlier.{{ column }}, later.{{ column }})
                    then 'no: other_{{ column }}'
            {%- endfor %}
            when len(earlier.clause_words) > 0 and clause_share >= {{ var('same_figure_min_share') }}
                then 'yes: same_words'
            when later.kind = 'percent' or not has_same_measure then 'no: other_words'
            -- "Acme costs $20" and "Acme charges small teams $15".
            when list_has_all(later.own_words, earlier.own_words) or list_has_all(earlier.own_words, later.own_words)
                then 'yes: same_measure'
            -- "The firm has 1,200 staff" and "Its profile gives a headcount of 800".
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
    select * exclude (clause_share, has_same_measure, only_earlier, only_later) from compared
    where starts_with(ruling, 'yes')
    qualify is_same_value or not (
            bool_or(is_same_value) over (partition by answer_id, place)
            or bool_or(is_same_value) over (partition by answer_id, previous_place)
        )
)

select * exclude (fit, distance) from fitting
qualify
    row_number() over (partition by answer_id, place order by fit desc, distance asc, previous_place asc) = 1
    and row_number() over (partition by answer_id, previous_place order by fit desc, distance asc, place asc) = 1
