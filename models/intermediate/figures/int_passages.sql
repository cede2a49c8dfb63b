-- The passage behind each result: where the figure stands or, if it is not found, the nearest figure of its kind.
{% set context = var('passage_context_characters') %}
{% set before %}{% for step in range(7, 0, -1) %}pieces[greatest(place - {{ step }}, 0)], {% endfor %}''{% endset %}
{% set after %}{% for step in range(1, 8) %}pieces[place + {{ step }}], {% endfor %}''{% endset %}

with checked as (
    select distinct
        claim_id,
        content_id,
        outcome
    from {{ ref('int_pair_results') }}
    where outcome in ('found', 'not_found')
),

figures as (
    select * from {{ ref('int_figures') }}
),

matching as (
    select
        matches.claim_id,
        matches.content_id,
        matches.claim_figure,
        matches.page_token as token,
        figures.kind,
        0 as distance
    from {{ ref('int_figure_matches') }} as matches
    semi join checked on matches.claim_id = checked.claim_id and matches.content_id = checked.content_id
    inner join figures on matches.page_token = figures.token
    where matches.is_exact
),

failed_page_tokens as (
    select
        content_id,
        unnest(tokens) as token
    from {{ ref('int_page_tokens') }}
    where content_id in (select content_id from checked where outcome = 'not_found')
),

alike as (
    select
        checked.claim_id,
        checked.content_id,
        claim_figures.figure as claim_figure,
        figures.token,
        figures.kind,
        abs(ln((figures.value + 1) / (claim_figures.value + 1))) as distance
    from failed_page_tokens
    inner join figures on failed_page_tokens.token = figures.token
    inner join checked on failed_page_tokens.content_id = checked.content_id
    inner join {{ ref('int_claim_figures') }} as claim_figures
        on checked.claim_id = claim_figures.claim_id and figures.kind = claim_figures.kind
    where checked.outcome = 'not_found' and claim_figures.is_figure and (figures.is_figure or figures.is_spelled)
),

candidates as (
    select * from matching
    union all
    select * from alike
),

wanted as (
    select content_id, list(distinct token) as tokens from candidates group by content_id
),

-- A page cut into its tokens and the text between them. A token is thus never found inside a longer number.
pieces as (
    select
        contents.content_id,
        wanted.tokens,
        string_split(
            regexp_replace(
                replace({{ both_readings('contents') }}, chr(1), ' '), '{{ figure_token_pattern() }}',
                chr(1) || '\0' || chr(1), 'g'
            ),
            chr(1)
        ) as pieces
    from {{ ref('stg_raw__contents') }} as contents
    inner join wanted
        on contents.content_id = wanted.content_id
),

occurrences as (
    select
        content_id,
        unnest(list_transform(
            list_filter(range(2, len(pieces), 2), lambda place: list_contains(tokens, pieces[place])),
            lambda place: {
                'place': place,
                'token': pieces[place],
                'before': right(concat({{ before }}), {{ context }}),
                'after': left(concat({{ after }}), {{ context }})
            }
        ), recursive := true)
    from pieces
),

read as (
    select
        *,
        lower(before || token || after) as surroundings,
        lower(
            string_split(replace(before, '. ', chr(10)), chr(10))[-1] || token
            || split_part(replace(after, '. ', chr(10)), chr(10), 1)
        ) as sentence
    from occurrences
),

-- A year says least. Next come the claim's words in the same sentence, then those nearby, then the closest value.
best as (
    select
        candidates.claim_id,
        candidates.content_id,
        unnest(arg_max(
            {
                'claim_figure': candidates.claim_figure, 'token': read.token, 'before': read.before,
                'after': read.after, 'sentence': read.sentence
            },
            (
                candidates.kind != 'year',
                {{ terms_found('claims.terms', 'read.sentence') }},
                {{ terms_found('claims.terms', 'read.surroundings') }},
                -candidates.distance,
                -read.place,
                candidates.claim_figure
            )
        )),
        any_value(claims.terms) as terms
    from read
    inner join candidates on read.content_id = candidates.content_id and read.token = candidates.token
    inner join {{ ref('int_claims') }} as claims on candidates.claim_id = claims.claim_id
    group by candidates.claim_id, candidates.content_id
),

shown as (
    select token, max(figure) as figure from figures group by token
),

trimmed as (
    select
        * exclude (before, after),
        case when length(before) < {{ context }}
                then before
            else regexp_replace(before, '^\S{0,20}', '…')
        end as opening,
        case when length(after) < {{ context }} then after else regexp_replace(after, '\S{0,20}$', '…') end as ending
    from best
)

select
    trimmed.claim_id,
    trimmed.content_id,
    trimmed.claim_figure,
    replace(shown.figure, chr(10), ' ') as page_figure,
    replace(replace(trimmed.opening || trimmed.token || trimmed.ending, chr(10), ' '), chr(9), ' ') as passage,
    length(trimmed.opening) as passage_figure_offset,
    {{ terms_found('trimmed.terms', 'trimmed.sentence') }} > 0 as shares_a_word
from trimmed
inner join shown on trimmed.token = shown.token
