-- The claims and pages that one judge has not seen, with the text to show it. Python sets `judge` to a list of
-- its name, its model and the prompt's id.
{% set opening = var('judge_opening_characters') | int %}
{% set window = var('judge_window_characters') | int %}
{% set step = [window // 60, 1] | max %}
{% set steps_in_window = [window // step, 1] | max %}
{% set judge = ["array_to_string(getvariable('judge')::varchar[], chr(31))"] %}

with sampled as (
    select
        {{ stable_id('v', ['claims.claim', 'sampled.content_id'] + judge) }} as verdict_id,
        claims.claim,
        sampled.content_id,
        min(claims.claim_id) as claim_id,
        any_value(claims.terms) as terms
    from {{ ref('int_judge_sample') }} as sampled
    inner join {{ ref('int_claims') }} as claims on sampled.claim_id = claims.claim_id
    group by claims.claim, sampled.content_id
),

due as (
    select * from sampled
    where verdict_id not in (select verdict_id from {{ ref('stg_raw__verdicts') }})
),

-- For each figure of the claim that the visible text has, the ways in which the page writes it.
spellings as (
    select
        claim_id,
        content_id,
        list(page_tokens) as by_figure
    from (
        select claim_id, content_id, list(page_token) as page_tokens
        from {{ ref('int_figure_matches') }}
        where is_exact and claim_id in (select claim_id from due)
        group by claim_id, content_id, claim_figure
    )
    group by claim_id, content_id
),

texts as (
    select
        due.*,
        {{ figure_tokens('main_texts.main_text') }} as main_tokens,
        case
            when
                length(main_texts.main_text) >= {{ var('min_page_characters') }}
                and len(list_filter(
                    coalesce(spellings.by_figure, []),
                    lambda written: not list_has_any(main_tokens, written)
                )) = 0
                then main_texts.main_text
            else contents.visible_text
        end as page_text
    from {{ ref('stg_raw__contents') }} as contents
    inner join due on contents.content_id = due.content_id
    left join {{ ref('stg_raw__main_texts') }} as main_texts on due.content_id = main_texts.content_id
    left join spellings on due.claim_id = spellings.claim_id and due.content_id = spellings.content_id
),

stepped as (
    select
        verdict_id,
        terms,
        regexp_extract_all(lower(page_text[{{ opening + 1 }}:]), '(?s).{1,{{ step }}}') as steps
    from texts
    where length(page_text) > {{ opening + window }}
),

steps as (
    select
        verdict_id,
        generate_subscripts(steps, 1) as place,
        -- A term counts in the step where it starts, even if it ends in the next.
        unnest(list_transform(
            generate_series(1, len(steps)),
            lambda place: len(list_filter(
                terms, lambda term: strpos(concat(steps[place], steps[place + 1]), term) between 1 and {{ step }}
            ))
        )) as hits
    from stepped
),

windows as (
    select
        verdict_id,
        place,
        sum(hits)
            over (
                partition by verdict_id order by place rows between current row
                and {{ steps_in_window - 1 }} following
            )
            as hits
    from steps
),

-- Of a run of equally dense windows the middle one is taken, so that the terms have text on both sides.
densest as (
    select
        verdict_id,
        place,
        arg_max(place, (hits, -place)) over (partition by verdict_id) as first_place
    from windows
    qualify hits = max(hits) over (partition by verdict_id)
),

chosen as (
    select
        verdict_id,
        {{ opening }} + (quantile_disc(place, 0.5) - 1) * {{ step }} as start_index
    from densest
    where place < first_place + {{ steps_in_window }}
    group by verdict_id
)

select
    texts.verdict_id,
    texts.claim,
    texts.content_id,
    texts.verdict_id in (select subject_id from {{ ref('queue_held') }}) as is_held,
    case
        when chosen.start_index is null then texts.page_text
        else
            left(texts.page_text, {{ opening }}) || chr(10) || '[...]' || chr(10)
            || substring(
                texts.page_text, least(chosen.start_index, length(texts.page_text) - {{ window }}) + 1,
                {{ window }}
            )
    end as excerpt
from texts
left join chosen on texts.verdict_id = chosen.verdict_id
