{# Orders the rounds of a URL for a snapshot: its own fetch, else the first import on or after its day, else the last
   one before. #}
{% macro best_round_first(pages, snapshot) -%}
    {{ pages }}.page_class is null,
    {{ pages }}.round_kind = 'import',
    {{ pages }}.round_date < {{ snapshot }},
    abs({{ pages }}.round_date - {{ snapshot }})
{%- endmacro %}
