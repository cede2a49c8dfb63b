-- Each way in which an answer may write a listed name.
{% set dotted_suffix = "array_to_string(string_split(" ~ squeeze('suffix') ~ ", ''), '\\.?')" %}

with typed as (
    select canonical, name, {{ plain_characters('spelling') }} as spelling from {{ ref('int_listed_names') }}
),

listed as (
    select * replace ({{ plain_letters('spelling') }} as spelling) from typed
),

-- "The Home Depot, Inc." is also "Home Depot", but "Fast Company" is not "Fast".
shortened as (
    select
        canonical,
        name,
        regexp_replace(
            regexp_replace(spelling, '(?i)(?: &| and)?(?:,? {{ any_of('legal_suffixes', dotted_suffix) }}\.?)+$', ''),
            '^The (\S+ )', '\1'
        ) as spelling
    from listed
    where not regexp_full_match(spelling, '(?i)\S+ company')
),

spellings as (
    select *, false as is_shortened from listed
    union all
    select *, true as is_shortened from shortened
),

separated as (
    select
        *,
        {{ plain_separators('spelling') }} as as_listed,
        trim(regexp_replace(as_listed, '[!?,:;]+( |$)|\.$', '\1', 'g')) as unpunctuated
    from spellings
),

variants as (
    select
        canonical,
        name,
        is_shortened,
        unnest([
            ('as_listed', as_listed),
            ('unpunctuated', unpunctuated),
            ('unpunctuated', replace(unpunctuated, '''', '')),
            -- The stop of "Smith Bros. Roofing" may have been taken for the end of a sentence.
            ('unpunctuated', array_to_string(
                list_transform(string_split(spelling, '. '), lambda part: {{ plain_separators('part') }}), '. '
            )),
            ('possessive', regexp_replace(unpunctuated, '(\pL{4})s\b', '\1''s')),
            ('run_together', replace(unpunctuated, ' ', ''))
        ]::struct(variant varchar, form varchar)[], recursive := true)
    from separated
),

-- A form that two names share belongs to those that it is closest to.
closest as (
    select
        *,
        (is_shortened, list_position(['as_listed', 'unpunctuated', 'possessive', 'run_together'], variant)) as distance
    from variants
    where form != ''
    qualify distance = min(distance) over (partition by form)
),

-- "Box" is also a word, so it needs its capital. The "IT" of "IT Corp" and "GoTo" for "Go To" need all of theirs.
-- "HubSpot" and "Monday.com" are themselves in any case.
cased as (
    select
        canonical,
        name,
        lower(form) as lower_form,
        case
            when variant = 'run_together' or (is_shortened and form = upper(form)) then form
        end as exact_form,
        regexp_full_match(form, '\p{Lu}\p{Ll}+(\x27s)?(( and)? \p{Lu}\p{Ll}+(\x27s)?)*') as needs_initials
    from closest
)

select canonical, lower_form, exact_form, needs_initials, min(name) as name from cased
group by canonical, lower_form, exact_form, needs_initials
