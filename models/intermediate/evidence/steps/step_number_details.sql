{{ config(materialized='ephemeral') }}

with places as (
    select
        reading_id,
        number_id,
        bool_or(is_in_context) as is_near_words,
        bool_or(is_in_context and is_exact) as is_exact_in_context,
        max(share_in_sentence) as share_in_sentence,
        max(share_near) filter (where is_short) as share_near_short_line,
        unnest(arg_max(
            { 'place': place, 'page_token': token, 'page_figure': figure },
            (is_in_context, is_exact, share_in_sentence, share_near, -place, token)
        ))
    from {{ ref('step_contexts') }}
    group by reading_id, number_id
),

own as (
    select
        reading_id,
        number_id,
        max(fit) as fit,
        bool_or(is_paired) as is_paired,
        bool_or(has_month) as has_month,
        bool_and(is_reversed) as is_reversed,
        bool_and(other_subject is not distinct from 'another name' and owner_has_another) as is_of_other_name,
        bool_and(other_subject is not null) as is_of_other_subject
    from {{ ref('step_rivals') }}
    where is_same
    group by reading_id, number_id
),

weighed as (
    select
        readings.reading_id,
        readings.content_id,
        numbers.* exclude (claim),
        places.* exclude (reading_id, number_id),
        rivals,
        coalesce(own.fit, 0) as own_fit,
        coalesce(own.is_paired, false) as is_own_paired,
        coalesce(own.is_reversed, false) as is_reversed,
        -- "Starter costs $39", where the page has $15 for Starter, and $39 only for Team.
        (numbers.kind = 'money' and own.is_of_other_name) is true as is_of_other_name,
        -- In "It costs $59. Paid yearly: $49", either amount may be the one that the claim means.
        (
            numbers.is_figure and numbers.kind != 'year' and abs(places.place - rivals.place) <= 3
            and own.is_of_other_subject is not true
        ) is true as may_be_either,
        -- A small number is on most pages, so it needs its own word beside it, or more of the claim's.
        (places.is_near_words and (
            numbers.is_figure or numbers.value > 31 or own.fit > 0 or places.share_in_sentence >= 0.3
        )) is true as is_in_context,
        (starts_with(rivals.ruling, 'yes') and not rivals.could_agree) is true as has_rival,
        -- A date on a line of its own takes its words from the headline beside it.
        greatest(places.share_in_sentence, if(own.has_month, places.share_near_short_line, null)) as own_share,
        -- The other number fits the claim better than the claim's own does, by the words around it or by its sentence.
        (
            has_rival and rivals.fit >= own_fit and (
                (rivals.fit >= 2 and (rivals.word_share, rivals.fit) > (own_share, own_fit))
                or (rivals.word_share >= 0.5 and rivals.word_share >= 2 * own_share)
                or (places.place is not null and rivals.fit >= own_fit + 3 and rivals.word_share >= 0.25)
                or (places.place is not null and numbers.kind = 'year' and rivals.is_paired and not is_own_paired)
            )
        ) is true as is_outdone
    from {{ ref('step_readings') }} as readings
    inner join {{ ref('step_claim_numbers') }} as numbers on readings.claim = numbers.claim
    left join places on readings.reading_id = places.reading_id and numbers.number_id = places.number_id
    left join own on readings.reading_id = own.reading_id and numbers.number_id = own.number_id
    left join {{ ref('step_best_rivals') }} as rivals
        on readings.reading_id = rivals.reading_id and numbers.number_id = rivals.number_id
    where readings.is_cited or numbers.is_figure
)

select
    *,
    coalesce(rivals.could_agree, false)
    -- The "two" of "the two firms" and the "16th" of "the 16th century" can be worked out from a page that lacks them.
    or (kind = 'number' and (is_ordinal or (is_spelled and value < 5))) as is_doubtful,
    case
        -- "19 patients at 85 sites", where the page has 85 patients at 19 sites.
        when is_outdone and rivals.is_claimed and rivals.is_beside_same then 'differs'
        -- "$2 billion in 2024", where the page has $3 billion in 2024, up from $2 billion.
        when has_rival and rivals.is_paired and rivals.is_beside_same and not rivals.is_claimed and not is_own_paired
            and rivals.fit > own_fit
            then 'differs'
        -- "It took 5 years", where the page has "It took 16 years" and a 5 that counts something else.
        when is_outdone and not rivals.is_claimed and rivals.fit >= own_fit + 3 and not may_be_either then 'differs'
        when is_in_context and (is_outdone or is_reversed or is_of_other_name) then 'elsewhere'
        when is_in_context then 'in_context'
        -- A list such as "December 2025, December 2024" has the claim's own as plainly as the other.
        when has_rival and own_fit >= greatest(3, rivals.fit) then 'elsewhere'
        when has_rival and (not rivals.is_claimed or (place is null and rivals.fit >= 4)) then 'differs'
        when place is not null then 'elsewhere'
        else 'absent'
    end as status
from weighed
