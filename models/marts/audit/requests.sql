-- Read from the stored requests, and not from study.yml, which may have changed since or been overruled by a provider.
with answered as (
    select
        snapshot,
        stage,
        engine,
        served_model,
        served_by,
        request::json as body
    from {{ ref('stg_raw__calls') }}
    where status = 'OK' and json_valid(request)
),

fields as (
    select
        * exclude (body),
        try_cast(body ->> '$.temperature' as double) as temperature,
        try_cast(
            coalesce(body ->> '$.max_tokens', body ->> '$.max_completion_tokens', body ->> '$.max_output_tokens')
            as bigint
        ) as max_tokens,
        contains(coalesce(body ->> '$.tools', ''), 'web_search') as has_search,
        coalesce(body ->> '$.tool_choice.type', body ->> '$.tool_choice', 'auto') as tool_choice,
        coalesce(
            body -> '$.tools[0].parameters.user_location',
            body -> '$.tools[0].user_location',
            body -> '$.web_search_options.user_location.approximate',
            body -> '$.web_search_options.user_location'
        ) as place
    from answered
)

select
    snapshot,
    stage,
    engine,
    served_model,
    served_by,
    temperature,
    max_tokens,
    case
        when not has_search or tool_choice = 'none' then 'none'
        when tool_choice = 'auto' then 'offered'
        else 'forced'
    end as search_tool,
    nullif(
        concat_ws(', ', place ->> '$.city', place ->> '$.region', place ->> '$.country', place ->> '$.timezone'), ''
    ) as searched_from,
    count(*) as calls
from fields
group by all
