{{ config(materialized='ephemeral') }}

{% set context = var('passage_context_characters') %}

with figures as (
    select * from {{ ref('step_number_details') }}
    where is_figure and reading_id in (select reading_id from {{ ref('step_readings') }} where is_cited)
),

candidates as (
    select
        figures.reading_id,
        figures.content_id,
        figures.figure as claim_figure,
        found.place,
        found.token,
        found.figure as page_figure,
        [1, (figures.kind != 'year')::integer, found.share_in_sentence, found.share_near] as merit
    from {{ ref('step_contexts') }} as found
    inner join figures on found.reading_id = figures.reading_id and found.number_id = figures.number_id
    where found.is_exact
    union all
    select
        reading_id,
        content_id,
        figure as claim_figure,
        coalesce(place, rivals.place) as place,
        coalesce(page_token, rivals.token) as token,
        coalesce(page_figure, rivals.figure) as page_figure,
        [0, (status = 'differs')::integer, (kind != 'year')::integer, -position] as merit
    from figures
    where coalesce(place, rivals.place) is not null
),

-- A figure that was found comes before the nearest of its kind, and a year says least.
best as (
    select unnest(arg_max(candidates, (merit, -place, claim_figure, token))) from candidates group by reading_id
),

nearby as (
    select reading_id, content_id, place, unnest(range(place - 4, place + 5)) as near from best
),

surroundings as (
    select
        nearby.reading_id,
        string_agg(sentences.sentence, '' order by nearby.near) filter (where nearby.near < nearby.place) as earlier,
        string_agg(sentences.sentence, '' order by nearby.near) filter (where nearby.near > nearby.place) as later,
        max(sentences.sentence) filter (where nearby.near = nearby.place) as sentence
    from {{ ref('step_sentences') }} as sentences
    inner join nearby on sentences.content_id = nearby.content_id and sentences.place = nearby.near
    group by nearby.reading_id
),

-- Tokens are marked off, so that one is never found inside a longer number.
cut as (
    select
        best.*,
        regexp_replace(surroundings.sentence, '{{ number_pattern() }}', chr(1) || '\0' || chr(1), 'g') as marked,
        strpos(marked, chr(1) || best.token || chr(1)) as mark,
        right(concat(surroundings.earlier, replace(marked[:mark], chr(1), '')), {{ context }}) as before,
        left(
            concat(replace(marked[mark + length(best.token) + 1:], chr(1), ''), surroundings.later), {{ context }}
        ) as after
    from best
    inner join surroundings on best.reading_id = surroundings.reading_id
),

trimmed as (
    select
        *,
        if(length(before) < {{ context }}, before, regexp_replace(before, '^\S{0,20}', '…')) as opening,
        if(length(after) < {{ context }}, after, regexp_replace(after, '\S{0,20}$', '…')) as ending
    from cut
)

select
    reading_id,
    claim_figure,
    translate(page_figure, chr(10) || chr(9), '  ') as page_figure,
    translate({{ as_written('opening || token || ending') }}, chr(10) || chr(9), '  ') as passage,
    length(opening) as passage_figure_offset
from trimmed
