with fragments as (
    select
        fragments.*,
        abbreviations.kind as abbreviation,
        before_letter.kind is not null or fragments.ends_in_joined_letter as ends_in_a_label
    from {{ ref('int_fragments') }} as fragments
    left join {{ ref('abbreviations') }} as abbreviations
        on fragments.last_word = rtrim(lower(abbreviations.abbreviation), '.')
        and lower(abbreviations.kind) != 'before_letter'
    left join {{ ref('abbreviations') }} as before_letter
        on fragments.word_before_letter = lower(before_letter.abbreviation)
        and lower(before_letter.kind) = 'before_letter'
),

neighbours as (
    select
        *,
        lag(fragments) over (partition by answer_id order by start_index) as previous
    from fragments
),

joined as (
    select
        * exclude (previous),
        coalesce(case
            -- On a new line: citations directly under their sentence, or a paragraph wrapped by an editor.
            when place = 1
                then
                    line_kind = 'text' and previous.line_number = line_number - 1
                    and previous.line_kind in ('text', 'list_item')
                    and (
                        is_wordless
                        or (
                            regexp_matches(previous.fragment, '[\pL\pN,%] ?\r?\n$')
                            and (
                                starts_lower
                                or (not starts_with_stop_word and previous.line_length between 60 and 125)
                            )
                        )
                        or (
                            starts_lower and starts_with_stop_word
                            and not regexp_matches(previous.fragment, '[.!?]\s*$')
                        )
                    )
            when is_wordless or previous.opens_sentence then true
            -- The number or letter of a list item.
            when regexp_full_match(previous.fragment, '[\s#>*_-]*(\d{1,3}|[IVX]+|\pL)\.[\s*]*') then true
            when starts_lower and starts_with_stop_word then true
            when previous.ends_in_citation or previous.ends_in_a_label then false
            when lower(previous.abbreviation) = 'never_ends' then true
            when lower(previous.abbreviation) = 'before_number' then regexp_matches(first_word, '^\d')
            -- "Inc.", "U.S." or an initial ends a sentence only before a word such as "The".
            when previous.abbreviation is not null or regexp_full_match(previous.last_word, '(\pL\.)*\pL')
                then not (starts_upper and starts_with_stop_word and length(first_word) > 1)
            -- Some names start in lower case, so that joins only after a short word or a mark other than a full stop.
            else starts_lower and (
                    length(previous.last_word) between 1 and 4
                    or regexp_matches(previous.fragment, '([!?…"”)]|\.\.)\s*$')
                )
        end, false) as continues
    from neighbours
),

numbered as (
    select
        *,
        count(*) filter (where not continues) over (partition by answer_id order by start_index) as sentence_number
    from joined
),

split as (
    select
        answer_id,
        sentence_number,
        min(start_index) as start_index,
        arg_min(line_kind, start_index) as line_kind,
        arg_min(place, start_index) = 1 as starts_line,
        string_agg(fragment, '' order by start_index) as sentence,
        coalesce(string_agg(fragment, '' order by start_index) filter (where not is_wordless), '') as wording,
        null::varchar[] as given_urls
    from numbered
    where answer_id not in (select answer_id from {{ ref('int_answers') }} where given_claims is not null)
    group by answer_id, sentence_number
),

given as (
    select
        answer_id,
        generate_subscripts(given_claims, 1) as sentence_number,
        'given' as line_kind,
        true as starts_line,
        unnest(given_claims)['text'] as sentence,
        unnest(given_claims)['text'] as wording,
        unnest(given_claims)['urls'] as given_urls
    from {{ ref('int_answers') }}
    where status = 'OK'
),

sentences as (
    select * from split
    union all by name
    select * from given
),

cleaned as (
    select
        * exclude (wording),
        case
            when length(wording) > {{ var('max_sentence_characters') }} then ''
            else {{ claim_text('wording') }}
        end as claim
    from sentences
),

counted as (
    select
        *,
        row_number() over (partition by answer_id, claim order by sentence_number) as occurrence
    from cleaned
)

select
    -- From the wording and not the position, so that a better splitter keeps the ids of what it did not change.
    {{ stable_id('c', ['answer_id', 'claim', 'occurrence']) }} as claim_id,
    * exclude (occurrence),
    case
        -- A claim that came already split is its author's unit, however short.
        when line_kind = 'given' then claim != ''
        when line_kind = 'heading' and not regexp_matches(sentence, '{{ reference_pattern() }}') then false
        else length(claim) >= {{ var('min_claim_characters') }}
    end as is_claim
from counted
