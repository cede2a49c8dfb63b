-- One row, for the models that need a whole list at hand.
with stop_words as (
    select coalesce(list(lower(word)), []) as stop_words from {{ ref('stop_words') }}
),

legal_suffixes as (
    select coalesce(string_agg({{ squeeze('suffix') }}, '|' order by suffix), ' ') as legal_suffixes
    from {{ ref('legal_suffixes') }}
)

select
    stop_words.stop_words,
    legal_suffixes.legal_suffixes
from stop_words
cross join legal_suffixes
