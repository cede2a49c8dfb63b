{% macro squeeze(text) -%}
    regexp_replace(lower(strip_accents({{ text }})), '[^\pL\pN]+', '', 'g')
{%- endmacro %}


{# Chinese has no spaces, so two characters stand in for a word. #}
{% macro words_of(text) -%}
    regexp_extract_all(lower({{ text }}), '\p{Han}{2}|[^\PL\p{Han}]{2,}|\d{2,}')
{%- endmacro %}


{% macro terms_found(terms, lower_text) -%}
    len(list_filter({{ terms }}, lambda term: contains({{ lower_text }}, term)))
{%- endmacro %}


{# Whether a word stands whole in a text that has a space at each end. The cheap tests come first, since a regular
   expression over every page is several times slower. #}
{% macro has_word(text, word) -%}
    case
        when not contains({{ text }}, {{ word }}) then false
        when contains({{ text }}, ' ' || {{ word }} || ' ') or regexp_matches({{ word }}, '\p{Han}') then true
        else regexp_matches(replace({{ text }}, {{ word }}, chr(1)), '[^\pL\pN\x01]\x01[^\pL\pN\x01]')
    end
{%- endmacro %}


{% macro plain_words(text) -%}
    trim(regexp_replace(
        regexp_replace(replace(lower({{ plain_letters(text) }}), '&', ' and '), '[\x27’]s\b|[.\x27’]', '', 'g'),
        '[^\pL\pN]+', ' ', 'g'
    ))
{%- endmacro %}


{% macro canonical_name(name) -%}
    regexp_replace(
        {{ plain_words(name) }}, '^(the|an?) |( and)?( {{ any_of('legal_suffixes', squeeze('suffix')) }})+$', '', 'g'
    )
{%- endmacro %}


{% macro phrase_in(text, pattern) -%}
    nullif(rtrim(regexp_extract({{ text }}, '{{ pattern }}'), chr(9) || chr(10)), '')
{%- endmacro %}
