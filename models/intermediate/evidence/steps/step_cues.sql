{{ config(materialized='ephemeral') }}

-- A claim and its evidence, each word with what seeds/cue_words.csv says of it.
with evidence as (
    select * from {{ ref('step_evidence') }}
),

texts as (
    select reading_id, claim, 0 as round, claim as text from evidence
    where round = 1
    union all
    select reading_id, claim, round, sentence as text from evidence
),

-- "Not only", "No. 1", the "Never" of a title and "up to" deny and raise nothing.
worded as (
    select
        *,
        regexp_replace(
            text, '(?i:\bnot (only|just|limited)\b|\bno\.? ?\d|\b(up|close) to\b)|\pL N(o|ot|ever) \p{Lu}', ' ', 'g'
        ) as wording,
        {{ word_list('wording') }} as words
    from texts
),

placed as (
    select *, generate_subscripts(words, 1) as place, unnest(words) as word from worded
),

cues as (
    select
        placed.reading_id,
        placed.claim,
        placed.round,
        lower(cue_words.cue) as cue,
        lower(cue_words.opposite) as opposite,
        array_to_string(placed.words[greatest(placed.place - 4, 1):placed.place - 1], ' ') as text_before,
        array_to_string(placed.words[placed.place + 1:placed.place + 4], ' ') as text_after,
        ({{ stems_of('text_before') }})[-1] as stem_before,
        {{ stems_of('text_after') }} as stems_after
    from placed
    inner join {{ ref('cue_words') }} as cue_words on placed.word = lower(strip_accents(cue_words.word))
),

best as (
    select reading_id, {{ stems_of('sentence') }} as stems from evidence
    where round = 1
),

terms as (
    select claim, list(term) as terms from {{ ref('step_terms') }} group by claim
),

-- On the page, a negation counts where a word of the claim follows it, unless the best sentence has that word plainly.
negations as (
    select cues.reading_id
    from cues
    inner join terms on cues.claim = terms.claim
    inner join best on cues.reading_id = best.reading_id
    where
        cues.cue = 'negation'
        and (cues.round = 0 or (
            list_has_any(terms.terms, list_slice(cues.stems_after, 1, if(cues.round = 1, 2, 1)))
            and (cues.round = 1 or not list_contains(best.stems, cues.stems_after[1]))
        ))
    group by cues.reading_id
    having bool_or(cues.round = 0) != bool_or(cues.round > 0)
),

-- The page has the opposite and not the claim's own word, or has the opposite of the very same thing.
directions as (
    select claimed.reading_id
    from cues as claimed
    inner join cues as on_page
        on claimed.reading_id = on_page.reading_id and on_page.cue in (claimed.cue, claimed.opposite)
    where claimed.round = 0 and on_page.round > 0 and claimed.opposite is not null
    group by claimed.reading_id, claimed.cue, claimed.stem_before
    having
        claimed.cue != arg_max(
            on_page.cue,
            (on_page.stem_before is not distinct from claimed.stem_before, -on_page.round, on_page.cue = claimed.cue)
        )
)

select reading_id, min(conflict) as conflict
from (
    select reading_id, 'negation' as conflict from negations
    union all
    select reading_id, 'direction' as conflict from directions
) as conflicts
group by reading_id
