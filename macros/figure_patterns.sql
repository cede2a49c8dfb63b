{# How figures are written. int_figures gives each token that these find its kind and value. #}

{% macro currency_signs() -%}
    {{ return({
        '$': 'USD', 'us$': 'USD', 'c$': 'CAD', 'ca$': 'CAD', 'a$': 'AUD', 'au$': 'AUD', 'nz$': 'NZD', 'hk$': 'HKD',
        's$': 'SGD', 'r$': 'BRL', 'nt$': 'TWD', 'mx$': 'MXN', '€': 'EUR', '£': 'GBP', '¥': 'JPY', 'jp¥': 'JPY',
        'cn¥': 'CNY', '₹': 'INR', '₩': 'KRW', '₦': 'NGN', '₺': 'TRY', '₽': 'RUB', '₪': 'ILS', '₱': 'PHP', '฿': 'THB',
        'rs': 'INR', 'rmb': 'CNY', '美元': 'USD', '欧元': 'EUR', '日元': 'JPY', '元': 'CNY',
    }) }}
{%- endmacro %}


{% macro currency_words() -%}
    {{ return({
        'dollar': 'USD', 'us dollar': 'USD', 'australian dollar': 'AUD', 'canadian dollar': 'CAD',
        'singapore dollar': 'SGD', 'hong kong dollar': 'HKD', 'new zealand dollar': 'NZD', 'euro': 'EUR', 'yen': 'JPY',
        'yuan': 'CNY', 'rupee': 'INR', 'swiss franc': 'CHF', 'naira': 'NGN', 'rouble': 'RUB', 'ruble': 'RUB',
        'shekel': 'ILS', 'baht': 'THB', 'pounds sterling': 'GBP',
    }) }}
{%- endmacro %}


{# These are money only after a word such as "million": 49 pounds may be a weight. #}
{% macro doubtful_currency_words() -%}
    {{ return({'pound': 'GBP', 'won': 'KRW', 'rand': 'ZAR'}) }}
{%- endmacro %}


{% macro currencies() -%}
    {{ return(dict(currency_signs(), **dict(currency_words(), **doubtful_currency_words()))) }}
{%- endmacro %}


{% macro scale_exponents() -%}
    {{ return({
        'k': 3, 'thousand': 3, '千': 3, '万': 4, '萬': 4, 'lakh': 5, 'm': 6, 'mm': 6, 'mn': 6, 'mln': 6, 'million': 6,
        'crore': 7, '亿': 8, '億': 8, 'b': 9, 'bn': 9, 'bln': 9, 'billion': 9, 't': 12, 'tn': 12, 'trillion': 12,
        '万亿': 12, 'mil': 6, 'cr': 7,
    }) }}
{%- endmacro %}


{% macro number_words() -%}
    {%- set small = 'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen'.split() -%}
    {%- set values = {} -%}
    {%- for word in small %}{% do values.update({word: loop.index}) %}{% endfor -%}
    {%- for word in 'twenty thirty forty fifty sixty seventy eighty ninety'.split() -%}
        {%- do values.update({word: 10 * loop.index + 10}) -%}
    {%- endfor -%}
    {{ return(values) }}
{%- endmacro %}


{% macro look_up(table, key) -%}
    map_extract_value(map({{ table.keys() | list }}, {{ table.values() | list }}), {{ key }})
{%- endmacro %}


{% macro currency_code_pattern() -%}
    (?:USD|EUR|GBP|JPY|CNY|RMB|INR|CAD|AUD|NZD|CHF|SEK|NOK|DKK|SGD|HKD|BRL|KRW|MXN|ILS|PLN|ZAR|AED)
{%- endmacro %}


{% macro currency_prefix_pattern() -%}
    (?:\b{{ currency_code_pattern() }}(?: ?\$)?|\b(?:US|CA?|AU?|NZ|HK|NT|MX|S|R)\$|\b(?:CN|JP)¥
    {#- #}|[$€£¥₹₩₦₺₽₪₱฿]|\bRs\.?)
{%- endmacro %}


{# A whole number with its separators. After four digits a comma starts another number, as in 2019,2020.
   Groups between spaces are bounded, or a long row of numbers would be one token, repeated for each of them. #}
{% macro digits_pattern() -%}
    (?:\d{4,}(?:\.\d+|,\d\d\b)?|\d{1,3}(?: \d{3}){1,4}\b(?:[.,]\d+)*|\d{1,3}(?:[.,\x{202f}]\d+)*)
{%- endmacro %}


{% macro spelled_pattern() -%}
    {%- set word = '(?:' ~ number_words() | join('|') ~ ')' -%}
    {%- set small = word ~ '(?:[ -]' ~ word ~ ')?' -%}
    (?:(?:half )?a|{{ small }})(?: hundred(?:(?: and)? {{ small }})?)?
{%- endmacro %}


{% macro scale_word_pattern() -%}
    (?:\+?[ \x{202f}-]?(?i:thousand|million|billion|trillion|lakh|crore|mln|bln|mn|bn|tn)s?\b|\n(?:m|b|tr)illion\b)
{%- endmacro %}


{# Without a currency, "100m" may be metres and "2019 M" the start of "M&A". #}
{% macro doubtful_scale_pattern() -%}
    (?: (?:MM|[KMBm])|mm|[mbtT]| ?(?:mil|[Cc]r))\b
{%- endmacro %}


{# "300m users" takes in the plural that shows it to be millions. #}
{% macro scale_pattern() -%}
    (?:{{ scale_word_pattern() }}|m (?:(?:dai|week|month)ly |active |paying |registered )*
    {#- #}(?:people|staff|children|[a-z]{3,}[a-rtv-z]s)\b
    {#- #}|(?:MM|[kKMB])\b|{{ doubtful_scale_pattern() }}| ?(?:万亿|[千万萬亿億]))
{%- endmacro %}


{% macro unit_word_pattern() -%}
    (?:[ \x{202f}-]?(?:[%％]|(?i:per ?cent|pct|(?:{{ currency_words() | join('|') }})s?)\b|[美欧日]?元))
{%- endmacro %}


{# A sign after a number is its currency unless a number follows, as in "2020 $30". There is no look-ahead, so
   the token takes in the characters that show this. #}
{% macro currency_suffix_pattern() -%}
    [ \x{202f}]?([$€£]|{{ currency_code_pattern() }})(?:$|\n|[^\d\s$A-Z]|[ \t](?:$|[^\d$€£]))
{%- endmacro %}


{% macro doubtful_unit_pattern() -%}
    (?: (?:{{ doubtful_currency_words() | join('|') }})s?\b)
{%- endmacro %}


{# The first end of "$10-15 million" or "between 5 and 7%", which shares the unit of the second. #}
{% macro range_opening_pattern() -%}
    {%- set prefix, low = currency_prefix_pattern(), '\\d{1,3}(?:\\.\\d+)?' -%}
    {#- With spaces, a dash after a bare number is as likely to be a label's, as in "Tier 1 - 99.9%". -#}
    (?:[Bb]etween {{ prefix }}?{{ low }} and |{{ prefix }} ?{{ low }}(?: ?[–-] ?| to )|\b{{ low }}(?:[–-]| to ))
{%- endmacro %}


{# URLs and markers are taken whole so that their digits are not; int_figures then drops them. #}
{% macro figure_token_pattern() -%}
    {%- set digits, scale, unit = digits_pattern(), scale_pattern(), unit_word_pattern() -%}
    {%- set word = '(?:' ~ number_words() | join('|') ~ ')' -%}
    {%- set prefix, suffix = currency_prefix_pattern(), currency_suffix_pattern() | replace('([', '(?:[') -%}
    {%- set ending = '(?:' ~ unit ~ '|' ~ suffix ~ ')?' -%}
    {%- set scaled = '(?:' ~ scale_word_pattern() ~ doubtful_unit_pattern() ~ '|' ~ scale ~ ending ~ ')' -%}
    (?:https?://|www\.)[!-~]+|\[\d{1,3}\]
    {#- #}|{{ range_opening_pattern() }}{{ prefix }}?{{ digits }}(?:{{ scaled }}|{{ unit }})
    {#- #}|{{ prefix }}\d{1,3}(?:\.\d+)?[–-]{{ digits }}{{ ending }}
    {#- #}|(?:{{ prefix }}[\s\x{202f}]?(?:{{ digits }}|\.\d+)|\b{{ digits }}|\B\.\d+)(?:{{ scaled }}|{{ ending }})
    {#- #}|{{ digits }}(?:%|{{ scale_word_pattern() }})?
    {#- #}|\b(?i:{{ spelled_pattern() }} (?:(?:thousand|million|billion|trillion)\b{{ unit }}?|(?:per ?cent|dollars?|euros?)\b)
    {#- #}|(?:a|{{ word }}) hundred\b(?:(?: and)? {{ word }}\b(?:[ -]{{ word }}\b)?)?)
{%- endmacro %}


{% macro figure_tokens(text) -%}
    list_distinct(regexp_extract_all({{ text }}, '{{ figure_token_pattern() }}'))
{%- endmacro %}


{% macro both_readings(contents) -%}
    concat_ws(chr(10), {{ contents }}.visible_text, {{ contents }}.spaced_lines)
{%- endmacro %}
