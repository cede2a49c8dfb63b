{{ config(materialized='ephemeral') }}

{% set written = 'regexp_escape(lower(words))' %}
{% set is_contrast = "lower(aspect) in ('unit', 'period', 'quarter', 'billing', 'statistic', 'group')" %}

with evidence as (
    select * from {{ ref('step_evidence') }}
),

listed as (
    select lower(words) as words, lower(aspect) as aspect, lower(meaning) as meaning from {{ ref('contrast_words') }}
    union
    select lower(words), lower(aspect), lower(meaning) from {{ ref('measure_words') }}
    where {{ is_contrast }}
),

texts as (
    select reading_id, 0 as round, claim as text from evidence
    where round = 1
    union all
    select reading_id, round, sentence as text from evidence
),

-- Every second piece is a listed phrase.
cut as (
    select
        reading_id,
        round,
        string_split(regexp_replace(
            text,
            '(?i)\b(?:{{ any_of("measure_words", written, is_contrast) }}|{{ any_of("contrast_words", written) }})\b',
            chr(1) || '\0' || chr(1),
            'g'
        ), chr(1)) as pieces
    from texts
),

phrases as (
    select
        placed.reading_id,
        placed.round,
        placed.piece,
        placed.pieces[placed.piece] as written,
        listed.aspect,
        listed.meaning,
        nullif(regexp_extract(lower(placed.pieces[placed.piece - 1][-30:]), '(\w+)[ -]$', 1), '') as word_before,
        nullif(regexp_extract(lower(placed.pieces[placed.piece + 1][:30]), '^\.?[ -](\w+)', 1), '') as word_after
    from (select *, unnest(range(2, len(pieces), 2)) as piece from cut) as placed
    inner join listed on lower(placed.pieces[placed.piece]) = listed.words
),

claimed as (
    select * from phrases
    where round = 0
),

compared as (
    select
        claimed.reading_id,
        claimed.piece,
        claimed.written as in_claim,
        on_page.written as in_passage,
        on_page.round = 1 as is_in_best_sentence,
        claimed.meaning = on_page.meaning as is_same,
        (claimed.word_before = on_page.word_before or claimed.word_after = on_page.word_after) is true as is_in_place,
        bool_or(is_same) over (partition by on_page.reading_id, on_page.round, on_page.piece) as is_claimed
    from claimed
    inner join phrases as on_page on claimed.reading_id = on_page.reading_id and claimed.aspect = on_page.aspect
    where on_page.round > 0
),

-- "$12 a year", where the best sentence has "$12 a month".
swaps as (
    select
        reading_id,
        piece,
        in_claim,
        min(in_passage) filter (where is_in_best_sentence and is_in_place and not is_claimed) as in_its_place
    from compared
    group by reading_id, piece, in_claim
    having not bool_or(is_same and (is_in_best_sentence or is_in_place))
)

select
    reading_id,
    arg_min({ 'claimed': in_claim, 'on_page': in_its_place }, piece) as swap
from swaps
where in_its_place is not null
group by reading_id
