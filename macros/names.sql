{# How the names of the seeds are sought in answers. Each line of the form `name: "before" -> "after"` is run by
   tests/python/models/test_examples.py. #}

{# Without accents, strokes and ligatures. #}
{% macro plain_letters(text) -%}
    {#- accent_and_stroke: "Nestl\u00e9 Bj\u00f8rn \u0141\u00f3d\u017a Y\u0131ld\u0131z" -> "Nestle Bjorn Lodz Yildiz" -#}
    {#- ligature: "Stra\u00dfe \u00c6r\u00f8" -> "Strasse Aero" -#}
    {%- set pairs = {'ß': 'ss', 'æ': 'ae', 'Æ': 'Ae', 'œ': 'oe', 'Œ': 'Oe', 'þ': 'th', 'Þ': 'Th'} -%}
    case
        when strlen({{ text }}) = length({{ text }}) then {{ text }}
        else {{ 'replace(' * pairs | length }}translate(strip_accents({{ text }}), 'øØłŁđĐðÐħĦŧŦıəƏ', 'oOlLdDdDhHtTieE')
            {%- for letter, plain in pairs.items() %}, '{{ letter }}', '{{ plain }}'){% endfor %}
    end
{%- endmacro %}


{# One way to write what stands between the words of a name. The text is one sentence, so a stop inside it ends none. #}
{% macro plain_separators(text) -%}
    trim(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(
        {{ text }},
        -- apostrophe: "Lowe\u2019s" -> "Lowe's"
        '[’‘ʼ´]', '''', 'g'),
        -- initials: "J.R. Pennick or J. R. Pennick" -> "JR Pennick or JR Pennick"
        '\b([A-Z])\. ?([A-Z])\.(?: ?([A-Z])\.)?(?: ?([A-Z])\.)?', '\1\2\3\4 ', 'g'),
        -- ampersand: "Fenn&Marrow or Fenn + Marrow" -> "Fenn and Marrow or Fenn and Marrow"
        '&| \+ | A(?:nd|ND) ', ' and ', 'g'),
        -- hyphen_or_stop: "St. Anne\u2013Quote-IQ." -> "St Anne Quote IQ."
        '([\pL\pN])(?:[-–]\b|\. )', '\1 ', 'g'),
        -- spaces_and_signs: "Orwick\u00ae\u202fCloud" -> "Orwick Cloud"
        '[\s\pZ®™℠]{2,}|[\t\x{202f}®™℠]', ' ', 'g'))
{%- endmacro %}
