-- What is still to be asked. Python sets the variables: the open snapshot, and the engines and repeats of study.yml.
with example_questions as (
    select unnest(
        from_json(
            getvariable('example_questions')::varchar,
            '[{"question": "varchar", "entity": "varchar", "template_id": "varchar",'
            || '"niche": "varchar", "market": "varchar"}]'
        ),
        recursive := true
    )
),

questions as (
    select * from example_questions
    union all by name
    select * exclude (question_id) from {{ ref('int_questions') }}
    where getvariable('example_questions') is null
),

planned as (
    select
        {{ stable_id('a', ["getvariable('snapshot')", 'engines.engine', 'questions.question', 'runs.run']) }}
            as answer_id,
        engines.engine,
        runs.run,
        questions.*
    from questions
    cross join unnest(getvariable('engines')::varchar[]) as engines (engine)
    cross join unnest(generate_series(1, getvariable('repeats')::integer)) as runs (run)
),

attempts as (
    select
        answer_id,
        count(*) as attempts,
        bool_or(status = 'OK') as is_answered
    from {{ ref('stg_raw__answers') }}
    group by answer_id
)

select
    planned.*,
    markets.country,
    markets.region,
    markets.city,
    markets.timezone,
    planned.answer_id in (select subject_id from {{ ref('queue_held') }}) as is_held,
    -- A question at a time, so that a pilot covers every engine; failures last, so that one cannot block the rest.
    row_number() over (
        order by
            coalesce(attempts.attempts, 0), planned.run, md5(planned.question),
            planned.engine
    ) as place
from planned
left join attempts on planned.answer_id = attempts.answer_id
left join {{ ref('markets') }} as markets on lower(planned.market) = lower(markets.market)
where attempts.is_answered is not true
