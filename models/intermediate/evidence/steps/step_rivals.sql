{{ config(materialized='ephemeral') }}

with compared as (
    select
        on_page.reading_id,
        claimed.number_id,
        claimed.kind,
        claimed.is_spelled or on_page.is_spelled as is_spelled,
        claimed.is_figure and on_page.is_figure as are_figures,
        on_page.place,
        on_page.position,
        on_page.word_share,
        on_page.has_plain_word,
        on_page.words_near,
        on_page.is_paired,
        on_page.dates_another_thing,
        on_page.is_claimed,
        on_page.compares_with_claimed,
        on_page.token,
        on_page.figure,
        on_page.text,
        on_page.value,
        list_contains(on_page.number_ids, claimed.number_id) as is_same,
        coalesce(claimed.month = on_page.month, false) as has_month,
        coalesce(claimed.partner = on_page.partner, false) as has_partner,
        claimed.month is null and list_has_any(claimed.counted_stems, on_page.counted_stems) as counts_the_same,
        claimed.kind = 'year' or (claimed.is_label and claimed.word_before = on_page.word_before) is true as says_which,
        {{ other_subject_of('claimed', 'on_page') }},
        claimed.kind != 'year' and claimed.month is null and other_subject is null
        and contains(array_to_string(list_intersect(claimed.meanings, on_page.meanings), ' '), 'measure:')
            as has_same_measure,
        -- "€25 million on advertising", where the page has no advertising, and "€310 million on rolling stock".
        -- In a longer claim, one such word is more often a paraphrase.
        (
            len(on_page.terms) <= 6 and claimed.kind != 'year' and not claimed.is_ordinal
            and not (has_month or has_partner or on_page.is_paired)
            and (
                {% for side in ['stems_before', 'stems_after'] %}
                    {{ 'or' if not loop.first }} (
                        list_has_any(claimed.{{ side }}, on_page.absent_things)
                        and not list_has_all(on_page.terms, on_page.{{ side }})
                    )
                {% endfor %}
            )
        ) is true as is_of_another_thing,
        -- "Over $20" against "under $20", and "to 15 degrees" against "to -15 degrees".
        (
            claimed.hedge || on_page.hedge in ('overunder', 'underover')
            or (claimed.is_negative != on_page.is_negative and claimed.word_before = on_page.word_before)
        ) is true as is_reversed,
        (claimed.owner = on_page.owner) is true and other_subject is null as has_same_owner,
        -- The "age" of "at the age of 76", and the "Founded" of "Founded 2010".
        coalesce(claimed.stems_before[-1] = on_page.stems_before[-1], false) as has_same_label,
        claimed.counted = '' as counts_nothing,
        has_same_label and regexp_full_match(on_page.sentence, '[\pL ]{3,25}[:\s]\s*\d{4}\s*') as is_a_field,
        -- How alike the words around the two numbers are.
        coalesce(claimed.word_before = on_page.word_before, false)::integer
        + coalesce(claimed.word_after = on_page.word_after, false)::integer
        + len(list_intersect(claimed.stems_before, on_page.stems_before))
        + 2 * len(list_intersect(claimed.stems_after, on_page.stems_after))
        + 3 * has_partner::integer
        + 2 * (has_same_measure and not counts_the_same)::integer
        + 3 * has_month::integer as fit,
        abs(claimed.value - on_page.value) as gap,
        greatest(claimed.value, on_page.value) / greatest(least(claimed.value, on_page.value), 1e-9) as ratio,
        case
            -- Neither a decade nor a span of years is a date.
            when claimed.is_decade != on_page.is_decade then false
            when claimed.kind = 'year' and claimed.partner is not null then on_page.partner is not null
            when claimed.kind = 'year' then claimed.month is null or on_page.month is null or has_month
            -- A day is no count, weeks are not days, and a rank is no amount.
            when claimed.month is not null or on_page.month is not null then has_month
            when claimed.kind != 'number' then true
            when lower(on_page.token) in ('one', 'first', 'second') then false
            when has_same_measure then true
            when len(claimed.counted_stems) > 0 and len(on_page.counted_stems) > 0 and not counts_the_same
                then left(claimed.counted_stems[1], 3) = left(on_page.counted_stems[1], 3)
            else claimed.is_ordinal = on_page.is_ordinal
        end as is_comparable,
        -- Either may be a rounding or a bound of the other, or the page may give a range that holds the claim's.
        try_cast(replace(on_page.partner, ',', '') as double) as other_end,
        gap <= if(on_page.is_figure or contains(on_page.token, '.'), on_page.tolerance, 0)
        or (claimed.kind != 'year' and case
            when claimed.partner is null and (claimed.value - on_page.value) * (claimed.value - other_end) < 0 then true
            when claimed.hedge = on_page.hedge and claimed.hedge != 'about' then false
            when 'about' in (claimed.hedge, on_page.hedge) and ratio <= 1 + {{ var('hedge_tolerance') }} then true
            when on_page.value > claimed.value then claimed.hedge = 'over' or on_page.hedge = 'under'
            else claimed.hedge = 'under' or on_page.hedge = 'over'
        end is true) as could_agree
    from {{ ref('step_rival_numbers') }} as on_page
    inner join {{ ref('step_claim_numbers') }} as claimed
        on on_page.claim = claimed.claim
        and on_page.kind = claimed.kind
        and (on_page.kind != 'money' or {{ is_same_currency('claimed', 'on_page') }})
)

select
    *,
    count(distinct value) filter (where not is_claimed) over in_sentence = 1 as is_alone,
    -- It has more of the claim's words around it than any other candidate of its sentence.
    has_plain_word and words_near > greatest(1, max(words_near) filter (where not is_claimed) over others)
        as is_nearest,
    bool_or(is_same) over in_sentence as is_beside_same,
    bool_or(has_same_owner and not is_same) over (partition by reading_id, number_id) as owner_has_another,
    -- "Fewer than 100 scores one, and more than 100 scores two" leaves room for 120.
    (max(fit) filter (where could_agree and not is_same) over others >= least(fit, 3)) is true as has_agreeing_twin
from compared
where is_same or is_comparable
window
    in_sentence as (partition by reading_id, number_id, place),
    others as (in_sentence rows between unbounded preceding and unbounded following exclude current row)
