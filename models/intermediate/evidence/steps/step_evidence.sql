{{ config(materialized='ephemeral') }}

-- The best sentence, and then twice whichever adds most to those already chosen.
with cited as (
    select * from {{ ref('step_readings') }}
    where is_cited
),

-- The opening of a hint, since the whole may run over several sentences.
hints as (
    select reading_id, content_id, left({{ quotable('unnest(hints)') }}, 40) as opening from cited
),

hinted_sentences as (
    select content_id, place, {{ quotable('sentence') }} as wording from {{ ref('step_sentences') }}
    where content_id in (select content_id from hints)
),

-- A hint covers nothing of the claim, but draws the choice to its sentence.
hits as (
    select reading_id, place, term, weight, weight as pull, true as is_word from {{ ref('step_hits') }}
    union all
    select distinct reading_id, place, '#' || number_id, {{ var('number_weight') }}, {{ var('number_weight') }}, false
    from {{ ref('step_contexts') }}
    where share_near > 0
    union all
    select distinct hints.reading_id, sentences.place, '#hint', 0, {{ var('hint_weight') }}, false
    from hinted_sentences as sentences
    inner join hints on sentences.content_id = hints.content_id
    where length(hints.opening) > 5 and contains(sentences.wording, hints.opening)
),

uncovered_1 as (
    select * from hits
    where reading_id in (select reading_id from cited)
),

candidates as (
    select
        reading_id,
        place,
        sum(weight) as weight,
        coalesce(sum(weight) filter (where is_word), 0) as word_weight
    from uncovered_1
    group by reading_id, place
),

{% for round in [1, 2, 3] %}
    {% if round > 1 %}
        covered_{{ round }} as (
            select hits.reading_id, hits.term
            from uncovered_{{ round - 1 }} as hits
            semi join choice_{{ round - 1 }} as choice
                on hits.reading_id = choice.reading_id and hits.place = choice.place
        ),

        uncovered_{{ round }} as (
            select hits.*
            from uncovered_{{ round - 1 }} as hits
            anti join covered_{{ round }} as covered
                on hits.reading_id = covered.reading_id and hits.term = covered.term
        ),
    {% endif %}

    gains_{{ round }} as (
        select reading_id, place, sum(weight) as gain, sum(pull) as pull from uncovered_{{ round }} group by all
    ),

    -- Of equal gains, the sentence with more of the claim in it, and then the earlier.
    choice_{{ round }} as (
        select
            gains.reading_id,
            {{ round }} as round,
            unnest(arg_max(
                { 'place': gains.place, 'gain': gains.gain, 'word_weight': candidates.word_weight },
                (gains.pull, candidates.weight, -gains.place)
            ))
        from gains_{{ round }} as gains
        inner join candidates on gains.reading_id = candidates.reading_id and gains.place = candidates.place
        group by gains.reading_id
    ),
{% endfor %}

chosen as (
    select
        choices.* exclude (gain, word_weight),
        cited.content_id,
        cited.claim,
        coalesce(choices.gain / nullif(totals.weight, 0), 0) as added_share,
        coalesce(choices.word_weight / totals.word_weight, 0) as word_share
    from (
        select * from choice_1
        union all
        select * from choice_2
        union all
        select * from choice_3
    ) as choices
    inner join cited on choices.reading_id = cited.reading_id
    inner join {{ ref('step_totals') }} as totals on choices.reading_id = totals.reading_id
)

select
    chosen.*,
    sentences.sentence
from {{ ref('step_sentences') }} as sentences
inner join chosen on sentences.content_id = chosen.content_id and sentences.place = chosen.place
