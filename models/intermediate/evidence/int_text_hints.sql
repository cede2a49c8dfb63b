-- A URL that ends in #:~:text=start,end names the words that it cites.
with answers as (
    select
        answer_id,
        array_to_string(
            list_concat(
                [answer],
                list_transform(sources, lambda source: source.url),
                list_transform(spans, lambda span: span.url),
                flatten(list_transform(given_claims, lambda claim: claim.urls))
            ),
            ' '
        ) as text
    from {{ ref('int_answers') }}
),

links as (
    select distinct
        answer_id,
        unnest(regexp_extract_all(text, '{{ url_pattern() }}')) as link
    from answers
    where contains(text, ':~:text=')
),

hints as (
    select
        answer_id,
        link,
        {{ clean_url('link') }} as url,
        -- "before-," and ",-after" are only the surroundings.
        unnest(list_filter(
            regexp_split_to_array(split_part(link, ':~:text=', 2), ',|&text='),
            lambda part: part != '' and not regexp_matches(part, '^-|-$')
        )) as hint
    from links
),

placed as (
    select
        pairs.pair_id,
        try(url_decode(hints.hint)) as hint,
        contains(sentences.sentence, hints.link) as is_in_sentence
    from {{ ref('int_pairs') }} as pairs
    inner join hints on pairs.answer_id = hints.answer_id and pairs.url = hints.url
    inner join {{ ref('int_sentences') }} as sentences on pairs.claim_id = sentences.claim_id
    -- A sentence's own link comes before the answer's other links to that page.
    qualify is_in_sentence = max(is_in_sentence) over (partition by pairs.pair_id)
)

select distinct pair_id, hint from placed
where hint is not null
