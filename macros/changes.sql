{# The capitalised words of a text that may name something, in lower case. #}
{% macro naming_words(text) -%}
    {%- set hedge = any_of('hedges', 'regexp_escape(lower(phrase))') -%}
    list_filter(
        list_transform(regexp_extract_all({{ text }}, '\b\p{Lu}[\pL\pN]*'), lambda word: lower(word)),
        lambda word: not regexp_full_match(word, '{{ stop_word_pattern() }}|{{ hedge }}|\pL{3,}(?:ing|ly|ed)|usd|eur|gbp')
    )
{%- endmacro %}


{# To compare every part of one long answer with every part of another would take the square of their length. So each is
   compared only with those in its own stretch of the answer, and in the stretch on each side. #}
{% macro stretch_of(place) -%}
    {{ place }} // {{ var('change_search_distance') }}
{%- endmacro %}


{% macro nearby_stretches(place) -%}
    {{ stretch_of(place) }} + unnest([-1, 0, 1])
{%- endmacro %}
