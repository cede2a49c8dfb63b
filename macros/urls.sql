{% macro clean_url(url) -%}
    regexp_replace(regexp_replace(
        regexp_replace(split_part(trim({{ url }}), '#', 1), '(?i)&utm_[^&]*', '', 'g'),
        '(?i)\?utm_[^&]*&', '?'), '(?i)\?utm_[^&]*$', '')
{%- endmacro %}


{% macro host_of(url) -%}
    regexp_extract(
        lower(trim({{ url }})),
        '^(?:[a-z][a-z0-9+.-]*://)?(?:[^/?#@]*@)?(?:\*\.|www\.)?(\[[^\]]*\]|[^/?#:]*[^/?#:.])', 1
    )
{%- endmacro %}


{% macro is_home_page(url) -%}
    regexp_matches({{ url }}, '(?i)^[a-z]+://[^/?#]+(/(en|[a-z]{2}[-_][a-z]{2}))?(/(index\.\w+|home)?)?/?([?#].*)?$')
{%- endmacro %}
