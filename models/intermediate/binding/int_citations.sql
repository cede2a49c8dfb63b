with sources as (
    select
        answer_id,
        url,
        false as is_inline
    from {{ ref('int_listed_sources') }}
    union all
    select
        answer_id,
        url,
        true as is_inline
    from {{ ref('int_references') }}
    -- A bare URL with no sentence around it is an answer's content, not its source.
    where not (way = 'bare_url' and unbound_reason is not null)
)

select
    sources.answer_id,
    answers.snapshot,
    answers.engine,
    answers.is_imported,
    sources.url,
    {{ host_of('sources.url') }} as host,
    bool_or(sources.is_inline) as is_cited_inline
from sources
inner join {{ ref('int_answers') }} as answers on sources.answer_id = answers.answer_id
where sources.url != ''
group by all
