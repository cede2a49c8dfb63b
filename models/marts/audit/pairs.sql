select
    pairs.pair_id,
    pairs.claim_id,
    pairs.answer_id,
    pairs.snapshot,
    pairs.engine,
    answers.question,
    answers.entity,
    answers.template_id,
    claims.claim,
    pairs.url,
    pairs.cited_by,
    pairs.page_id,
    pairs.page_class,
    pairs.reason,
    pairs.has_figure,
    pairs.is_passing,
    pairs.outcome,
    passages.passage,
    passages.claim_figure,
    passages.page_figure,
    passages.passage_figure_offset,
    case
        when pairs.outcome = 'not_found'
            then 'says ' || passages.claim_figure || case
                    when passages.shares_a_word then ', the page says ' || passages.page_figure
                    else '; the nearest figure on the page, ' || passages.page_figure || ', may be about something else'
                end
    end as nearest,
    {% for rung in rungs() if rung.suffix %}
        pairs.is_passing{{ rung.suffix }},
    {% endfor %}
    case when pairs.page_class = 'live' then overlap.word_overlap end as word_overlap,
    pairs.sample_order
from {{ ref('int_pair_results') }} as pairs
inner join {{ ref('int_claims') }} as claims on pairs.claim_id = claims.claim_id
inner join {{ ref('int_answers') }} as answers on pairs.answer_id = answers.answer_id
left join {{ ref('int_passages') }} as passages
    on pairs.claim_id = passages.claim_id
    and pairs.content_id = passages.content_id
    and pairs.outcome in ('found', 'not_found')
left join {{ ref('int_word_overlap') }} as overlap
    on pairs.claim_id = overlap.claim_id and pairs.content_id = overlap.content_id
