{# Letters, digits and what stands between two digits, so that 1.5 is not 15. #}
{% macro has_quote(text, quote) -%}
    contains({{ quotable(text) }}, {{ quotable(quote) }})
{%- endmacro %}


{% macro quotable(text) -%}
    regexp_replace(regexp_replace(regexp_replace(
        ' ' || lower(nfc_normalize({{ text }})) || ' ',
        '(\d)[.,{{ thousands_dot() }}{{ decimal_comma() }}](\d)', '\1ǀ\2', 'g'), '([\p{Han}\p{Hiragana}\p{Katakana}%$€£])', ' \1 ', 'g'), '[^\pL\pN%$€£]+', ' ', 'g')
{%- endmacro %}
