{{ config(materialized='ephemeral') }}

with tokens as (
    {{ tokens_in_place(ref('step_rival_sentences')) }}
),

numbers as (
    {{ with_values('tokens') }}
),

occurrences as (
    select reading_id, place, token, list(number_id) as number_ids from {{ ref('step_occurrences') }} group by all
),

terms as (
    select claim, list(term) as terms, list(term) filter (where names_a_thing) as things
    from {{ ref('step_terms') }}
    group by claim
),

on_page as (
    select reading_id, list(distinct term) as terms from {{ ref('step_hits') }} group by reading_id
),

described as (
    select
        numbers.*,
        terms.terms,
        list_filter(terms.things, lambda thing: not list_contains(on_page.terms, thing)) as absent_things,
        coalesce(occurrences.number_ids, []) as number_ids,
        {{ surroundings_of('numbers') }},
        {{ subject_of('numbers') }},
        regexp_extract(right(numbers.before, 60), '[^.;]*$') || ' '
        || regexp_extract(left(numbers.after, 60), '^[^.;]*') as text_near,
        -- How many of the claim's words stand on either side of it, in any order.
        coalesce(len(list_intersect(terms.terms, {{ stems_of('text_near') }})), 0) as words_near
    from numbers
    cross join {{ ref('step_meanings') }} as step_meanings
    left join terms on numbers.claim = terms.claim
    left join on_page on numbers.reading_id = on_page.reading_id
    left join occurrences
        on numbers.reading_id = occurrences.reading_id
        and numbers.place = occurrences.place
        and numbers.token = occurrences.token
    where not numbers.is_second_reading
),

-- It is one of the claim's numbers.
marked as (
    select
        * exclude (text_near),
        len(number_ids) > 0 as is_claimed,
        case when is_claimed and is_figure then kind = 'year' end as is_claimed_year,
        -- In "$3 billion in 2024, up from $2 billion", the year is not the second amount's.
        regexp_matches(before, '\b(?:from|than|with|versus|vs\.?) $') as is_compared_with,
        -- "The 2020 season", where the claim speaks of no season.
        (word_before in ('the', 'a', 'an') and counted != '' and not list_has_any(terms, counted_stems)) is true
            as dates_another_thing
    from described
)

select
    *,
    -- A year and an amount within three words belong together: "23,068 in 1933", "In 1933 just 23,068".
    (
        (
            lag(is_claimed_year) over in_order != (kind = 'year')
            and regexp_matches(before, '\d\S{0,9}(?: \pL+){0,3} $') and not is_compared_with
        ) or (
            lead(is_claimed_year) over in_order != (kind = 'year')
            and regexp_matches(after, '^,?(?: \pL+){0,3} \S?\d') and not lead(is_compared_with) over in_order
        )
    ) is true as is_paired,
    bool_or(is_compared_with and is_claimed) over (partition by reading_id, place) as compares_with_claimed
from marked
window in_order as (partition by reading_id, place order by position, value)
