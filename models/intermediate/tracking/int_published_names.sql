-- The agreement study's rule before its filter, step by step. It reads the answer as written, Markdown and all, so
-- a run may cross a sentence or a line.
{% set word = '[A-Z][A-Za-z0-9&\\x27’.-]*' %}
{% set run = '\\b' ~ word ~ '(?:\\s+(?:(?:of|the|and|for|de|la)\\s+)?' ~ word ~ '){0,5}' %}

with answers as (
    select
        answer_id,
        regexp_replace(replace(text, '{{ blank() }}', ''), '\pZ', ' ', 'g') as written,
        string_split(regexp_replace(written, '{{ run }}', chr(1) || '\0' || chr(1), 'g'), chr(1)) as pieces
    from {{ ref('int_answer_texts') }}
),

pieces as (
    select answer_id, generate_subscripts(pieces, 1) as place, unnest(pieces) as piece from answers
),

-- Every second piece is a run. One that follows ** or # is not initial.
runs as (
    select
        answer_id,
        place,
        regexp_replace(rtrim(piece, '.,:;'), '\s+', ' ', 'g') as name,
        regexp_matches(
            coalesce(right(lag(piece, 2) over in_answer, 1), chr(10)) || lag(piece) over in_answer,
            '(?:\n[ \t]*(?:[-*•][ \t]+)?|[.!?:;]\s+)$'
        ) as is_initial
    from pieces
    window in_answer as (partition by answer_id order by place)
    qualify place % 2 = 0
),

function_words as (
    select lower(word) as word from {{ ref('stop_words') }}
    union
    select lower(term) as word from {{ ref('published_non_names') }} where kind = 'function word'
),

candidates as (
    select
        *,
        contains(name, ' ') as has_several_words,
        lower(split_part(name, ' ', 1)) in (select word from function_words) as starts_with_function_word,
        count(*) filter (where not is_initial) over (partition by answer_id, lower(name)) as uses_not_initial
    from runs
    where length(name) >= 3 and lower(name) not in (select lower(term) from {{ ref('published_non_names') }})
),

cited_labels as (
    select
        answer_id,
        list_distinct(flatten(list(regexp_extract_all(regexp_replace(host, '\.[^.]*$', ''), '[^.-]{5,}')))) as labels
    from {{ ref('int_citations') }}
    group by answer_id
),

judged as (
    select
        candidates.*,
        case
            when starts_with_function_word and not has_several_words then null
            when is_initial and uses_not_initial > 0 then 'also_not_initial'
            when not is_initial and has_several_words and not starts_with_function_word then 'several_words'
            when not is_initial and not has_several_words and not (length(name) <= 4 and name = upper(name))
                -- The second capital is that of "HubSpot", and not one after a hyphen or an apostrophe.
                and (regexp_matches(name, '^.[a-z]*[A-Z]|[.\d]') or uses_not_initial >= 2)
                then 'one_word'
            when {{ terms_found('cited_labels.labels', squeeze('name')) }} > 0 then 'cited_domain'
        end as kept_as
    from candidates
    left join cited_labels on candidates.answer_id = cited_labels.answer_id
),

canonical_forms as (
    select
        *,
        regexp_replace(
            trim(regexp_replace(regexp_replace(lower(name), '[\x27’]', '', 'g'), '[^a-z0-9]+', ' ', 'g')),
            '^((the|an?) )+|( {{ any_of('legal_suffixes', squeeze('suffix')) }})+$', '', 'g'
        ) as canonical
    from judged
    where kept_as is not null
)

select
    answer_id,
    canonical,
    arg_min(name, place) as name,
    arg_min(kept_as, place) as kept_as
from canonical_forms
group by answer_id, canonical
