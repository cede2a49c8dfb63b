-- Each answer under each scope, with the first reason, if any, that keeps it out of the tracking measures.
with settings as (
    select
        {{ json_var('tracking_row_types') }}::varchar[] as row_types,
        {{ json_var('tracking_engines') }}::varchar[] as engines,
        ({{ json_var('headline_first_day') }} ->> '$')::date as first_day,
        ({{ json_var('headline_last_day') }} ->> '$')::date as last_day,
        {{ json_var('headline_served_models') }}::map (varchar, varchar) as served_models
),

scoped as (
    select
        answers.answer_id,
        answers.snapshot,
        answers.engine,
        answers.served_model,
        answers.question,
        answers.niche,
        answers.run,
        scopes.scope,
        -- An answer with no row type is the study's own, and is always of the right kind.
        len(settings.row_types) > 0 and not list_contains(settings.row_types, answers.row_type) as is_other_row_type,
        case
            when len(settings.engines) > 0 and not list_contains(settings.engines, answers.engine) then 'other_engine'
            when answers.status != 'OK' then 'not_ok'
            when row_number() over same_call > 1 then 'duplicate'
            when scopes.scope = 'unrestricted' then null
            when answers.snapshot < settings.first_day or answers.snapshot > settings.last_day then 'outside_window'
            when settings.served_models[answers.engine] != coalesce(answers.served_model, '') then 'other_served_model'
        end as exclusion
    from {{ ref('int_answers') }} as answers
    cross join (values ('headline'), ('unrestricted')) as scopes (scope)
    cross join settings
    window same_call as (
        partition by scopes.scope, answers.snapshot, answers.engine, answers.question, answers.run, answers.row_type
        order by answers.status != 'OK', answers.asked_at, answers.answer_id
    )
)

select
    * exclude (exclusion, is_other_row_type),
    coalesce(exclusion, if(run != {{ var('tracking_run') }}, 'repeat', 'used')) as reason_for_any_row_type,
    if(is_other_row_type, 'other_row_type', reason_for_any_row_type) as reason
from scoped
