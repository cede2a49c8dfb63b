-- The names that a person has vouched for in a seed, in each of their spellings.
with listed as (
    select alias as spelling, name from {{ ref('name_aliases') }}
    union
    select name as spelling, name from {{ ref('name_aliases') }}
    union
    select name as spelling, name from {{ ref('name_exceptions') }}
    union
    select brand as spelling, brand as name from {{ ref('brands') }}
)

select
    listed.spelling,
    {{ canonical_name('listed.spelling') }} as spelling_key,
    {{ canonical_name('listed.name') }} as canonical,
    listed.name
from listed
-- An alias comes before the same spelling listed as itself.
qualify row_number() over (partition by listed.spelling order by listed.spelling = listed.name, listed.name) = 1
