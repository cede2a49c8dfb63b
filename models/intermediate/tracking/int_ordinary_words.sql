-- A word is ordinary if a seed says so, or if several answers write it in lower case.
with lower_case_words as (
    select unnest(list_distinct(regexp_extract_all(string_agg(' ' || claim, ''), ' ([a-z]{2,})\b[^.]', 1))) as word
    from {{ ref('int_sentences') }}
    group by answer_id
)

select word from lower_case_words group by word having count(*) >= {{ var('ordinary_word_min_answers') }}
union
select lower(word) from {{ ref('stop_words') }}
union
select lower(word) from {{ ref('common_words') }}
