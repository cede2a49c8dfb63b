{{ config(materialized='ephemeral') }}

{% set same_subject = var('same_subject_min_share') %}

with rivals as (
    select * from {{ ref('step_rivals') }}
),

covered as (
    select reading_id, sum(added_share) as share from {{ ref('step_evidence') }} group by reading_id
),

-- Sentences about another year, quarter or model than the claim's.
other_editions as (
    select distinct reading_id, place from rivals
    where says_which and not is_claimed and not is_beside_same
),

-- The first rule that fires says whether the page's number is plainly a number of the same thing.
judged as (
    select
        rivals.*,
        rivals.is_alone or rivals.is_nearest or rivals.is_paired as stands_out,
        case
            when rivals.other_subject is not null then 'no: ' || rivals.other_subject
            when rivals.is_of_another_thing then 'no: the page never names the thing that is counted'
            when rivals.has_agreeing_twin and not rivals.could_agree then 'no: another fits as well, and could agree'
            when rivals.kind = 'year' and rivals.compares_with_claimed and not rivals.is_paired
                then 'no: the year of a later amount'
            when not rivals.says_which and other_editions.place is not null then 'no: about another year or model'
            when covered.share < {{ same_subject }} then 'no: too little of the claim is on the page'
            -- An article's date is often a day or two after its event.
            when rivals.has_month and rivals.kind = 'number' and rivals.gap <= 2 and rivals.fit < 6
                and not (rivals.has_plain_word and rivals.words_near >= 2)
                then 'no: may be the date of the article'
            when rivals.kind = 'year' and rivals.gap > 10 and (rivals.fit < 3 or rivals.word_share < 0.7)
                then 'no: far enough to be another event'
            when rivals.kind = 'year' and rivals.is_paired then 'yes: the year of the same amount'
            when rivals.word_share = 0 then 'no: far from the words of the claim'
            when rivals.has_month then 'yes: the same month'
            when rivals.fit = 3 and rivals.word_share < 0.25 and not (rivals.is_paired or rivals.has_partner)
                then 'no: in a sentence unlike the claim'
            when rivals.kind = 'year' and rivals.fit >= 3 then 'yes: between the same words'
            when rivals.kind = 'year' and rivals.fit > 0 and rivals.is_a_field then 'yes: a field, as in Founded 2010'
            -- Any page has other years, so one with few of the claim's words around it needs more from its sentence.
            when rivals.kind = 'year' and rivals.words_near < if(rivals.has_plain_word, 1, 2)
                then 'no: may be the date of the page'
            when rivals.kind = 'year' and rivals.word_share < case
                    when rivals.words_near >= 5 then 0
                    when rivals.words_near >= 2 and rivals.has_plain_word and not rivals.dates_another_thing then 0.35
                    when rivals.words_near >= 2 then 0.5
                    else 0.55
                end
                then 'no: maybe another event'
            when rivals.ratio >= 20 and rivals.fit < 3 then 'no: of another size'
            when rivals.is_spelled and not (rivals.counts_the_same and rivals.word_share >= 0.5)
                then 'no: a number in words, of something else'
            when rivals.fit >= 3 then 'yes: between the same words'
            when rivals.fit < 2 and rivals.words_near < 2 and rivals.word_share < 0.5 and not rivals.is_paired
                then 'no: one shared word'
            when rivals.fit = 0 and not stands_out then 'no: one of several'
            when rivals.kind = 'number' and rivals.fit < 2 and not (rivals.counts_nothing and rivals.has_same_label)
                and not (stands_out and rivals.ratio < 3 and (rivals.fit = 1 or rivals.are_figures))
                then 'no: a count of something else'
            when rivals.word_share + 0.1 * rivals.fit + if(rivals.is_paired, 0.2, 0) >= {{ same_subject }}
                then 'yes: in a sentence like the claim'
            else 'no: in a sentence unlike the claim'
        end as ruling
    from rivals
    inner join covered on rivals.reading_id = covered.reading_id
    left join other_editions on rivals.reading_id = other_editions.reading_id and rivals.place = other_editions.place
    -- Another of the claim's numbers is a rival only if it stands in this one's place.
    where not rivals.is_same
        and (
            not rivals.is_claimed or rivals.counts_the_same
            or (rivals.kind = 'year' and (rivals.has_month or rivals.fit >= 4))
        )
)

-- Of equals, one that could agree with the claim is taken, so that no difference is asserted.
select
    unnest(arg_max(
        judged,
        (
            starts_with(ruling, 'yes'), not is_claimed, fit + 10 * word_share + words_near / 2 + if(is_paired, 3, 0),
            could_agree, -ratio, -place, -position
        )
    ))
from judged
group by reading_id, number_id
