{# Whether a text holds a quotation: the same words and the same signs. Layout makes some marks doubtful,
   such as the > of a breadcrumb or the dash of two tags run together, so the text is read both ways. #}
{% macro has_quote(text, quote) -%}
    {%- set bullet = "'^ *[>+] +([^\\d\\p{Sc}.+−-])'" -%}
    {%- set sought = with_signs('regexp_replace(' ~ quote ~ ', ' ~ bullet ~ ", '\\1')") -%}
    case
        -- An exact copy that no sign can precede is the usual case, and much the cheapest to see.
        when
            contains({{ text }}, {{ quote }})
            and regexp_matches(replace({{ text }}, {{ quote }}, chr(1)), '(^|\n|[\pL.,] )\x01[.,]?(\s|$)')
            then true
        when not contains({{ quotable(text) }}, {{ quotable(quote) }}) then false
        when contains({{ with_signs(text) }}, {{ sought }}) then true
        else contains({{ with_signs(text, as_layout=true) }}, {{ sought }})
    end
{%- endmacro %}


{# Letters, digits and what stands between two digits, so that 1.5 is not 15. #}
{% macro quotable(text, symbols='%$€£', signs='') -%}
    regexp_replace(regexp_replace(regexp_replace(
        ' ' || lower(nfc_normalize({{ text }})) || ' ',
        '(\d)[.,{{ thousands_dot() }}{{ decimal_comma() }}](\d)', '\1ǀ\2', 'g'), '([\p{Han}\p{Hiragana}\p{Katakana}{{ symbols }}])', ' \1 ', 'g'), '[^\pL\pN{{ symbols }}{{ signs }}]+', ' ', 'g')
{%- endmacro %}


{# As quotable, with one spelling for each sign. A sign that changes a number's value is joined to it, so that 5% is
   not found in -5%. The marks ⊖ ⊕ ≺ ≻ stand for those of - + < > that are signs. #}
{% macro with_signs(text, as_layout=false) -%}
    {%- set money = '(?:[A-Za-z]{0,3}\\p{Sc} ?)' -%}
    {%- set number = '(\\p{Cf}*' ~ money ~ '?[.,]?\\d)' -%}
    {#- What a sign may follow. After a letter, a digit or a unit, a dash is a hyphen or a range. -#}
    {%- set opening = '((?:^|[\\s\\p{Cf}\\p{Ps}\\p{Pi}:;,=/|<>≤≥≠~≈"*_：，、]|\\B\\x27|\\D\\p{Han})' ~ money ~ '?)' -%}
    {%- set spellings = [
        ('[\\p{Zs}\\t]+', ' '),
        ('<?[-=]+>([^=])|<-+ ', ' \\1'),
        ('\\+ ?/ ?[-−–]|\\+[-−]', '±'),
        ('<=|[≦⩽]', '≤'),
        ('>=|[≧⩾]', '≥'),
        ('!=', '≠'),
        ('(\\d ?€)[-−–]([\\d.,]+ ?€)', '\\1 \\2'),
    ] -%}
    {%- set layout = [
        ('(?m)^[ >]*> ', ' '),
        ('[<>]+( *[^ \\d\\p{Sc}.+−–-])', ' \\1'),
        ('(^|[^\\pL\\pN%+])\\+|[↑↓]', '\\1 '),
        ('(\\pL)[-–](\\p{Sc}\\d|[\\d.,]+ ?%)', '\\1 -\\2'),
    ] -%}
    {%- set signs = [
        (opening ~ '[-‐‑‒–−]' ~ number, '\\1⊖\\2'),
        ('(^|[^\\d%) ] ?)− ?' ~ number, '\\1⊖\\2'),
        (opening ~ '[~≈] ?' ~ number, '\\1 ≃ \\2'),
        ('([\\d%])\\+|\\+( ?' ~ number ~ ')', '\\1 ⊕ \\2'),
        ('(\\pL)\\++($|[^\\pL])', '\\1 ⊕ \\2'),
        ('<\\s?([⊖ ⊕]*' ~ number ~ ')|(\\s)<\\s', '\\3≺\\1'),
        ('>\\s?([⊖ ⊕]*' ~ number ~ ')|(\\s)>\\s', '\\3≻\\1'),
        ('([≺≻≤≥≠±⊖]+)[ \\p{Cf}]*(' ~ money ~ ')', ' \\2\\1'),
        ('([≺≻≤≥≠±⊖]+)[ \\p{Cf}]*', ' \\1'),
        ('([≺≻≤≥≠±])(\\pL)', '\\1 \\2'),
        ('(^|[\\s≺≻≤≥≠±⊖])\\.(\\d)', '\\10.\\2'),
    ] -%}
    {%- set rules = spellings + (layout if as_layout else []) + signs -%}
    {%- set marked -%}
        translate({{ text }}, '＋－﹣＜＞～∼％＄￥￡▲▼', '+--<>~~%$¥£↑↓')
        {%- for pattern, replacement in rules %}.regexp_replace('{{ pattern }}', '{{ replacement }}', 'g'){% endfor %}
    {%- endset -%}
    {{ quotable(marked, symbols='%‰\\p{Sc}⊕≃↑↓', signs='≺≻≤≥≠±⊖') }}
{%- endmacro %}
