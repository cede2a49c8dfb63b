{# The ways of citing, as regular expressions. Splitting, binding and cleaning all use these. #}

{% macro code_pattern() -%}
    `[^`\n]+`
{%- endmacro %}


{% macro url_pattern() -%}
    {%- set never = '\s<>()\[\]"`|，。；、（）【】“”' -%}
    https?://(?:[^{{ never }}]|\([^\s()]*\))*(?:[^{{ never }}.,;:!?*\x27’]|\([^\s()]*\))
{%- endmacro %}


{# [1], [1, 3], [1-3], [^note], [web:1], 【1】 and <sup>1</sup>. Four digits in brackets are a year. #}
{% macro marker_pattern() -%}
    {%- set numbers = '\d{1,3}(?:\s*[,;，、–—-]\s*\d{1,3})*' -%}
    (?:\\?\[\s?(?:\^|(?i:web|page|sources?|cite|citation|refs?):? ?)?{{ numbers }}\^?\s?\\?\]|\[\^[\w-]+\]
    {#- #}|\[\[{{ numbers }}\]\]
    {#- #}|[【［]{{ numbers }}(?:[:†][^】\n]*)?[】］]|<sup>{{ numbers }}</sup>)
{%- endmacro %}


{# A marker only after punctuation. Elsewhere it is a power or a charge. #}
{% macro raised_number_pattern() -%}
    [⁰¹²³⁴-⁹]{1,3}
{%- endmacro %}


{% macro plain_digits(text) -%}
    translate({{ text }}, '⁰¹²³⁴⁵⁶⁷⁸⁹', '0123456789')
{%- endmacro %}


{# What follows a link's label. Engines sometimes close it with the wrong bracket, or not at all. #}
{% macro link_target_pattern() -%}
    \(\s?<?(?:[A-Za-z]+:|[#/]|\.\.?/)(?:[^\s()\[\]<>]|\([^\s()]*\)|\[[^\s\[\]]*\])*>?(?: "[^"\n]*")?[)\]]?
{%- endmacro %}


{% macro link_label_pattern() -%}
    (?:[^\[\]\n]|\[[^\[\]\n]*\])*
{%- endmacro %}


{% macro link_pattern() -%}
    !?\[{{ link_label_pattern() }}\]{{ link_target_pattern() }}
{%- endmacro %}


{# A link whose label is only a number, or a word such as "source". #}
{% macro numbered_link_pattern() -%}
    \[(?:[\[\\^]*\d{0,3}[\]\\^]*|(?i:sources?|link|ref)(?: ?\d+)?)\]{{ link_target_pattern() }}
{%- endmacro %}


{% macro domain_link_pattern() -%}
    \[(?:https?://)?[\w-]+(?:\.[\w-]+)+(?:/[^\s\]]*)?\]{{ link_target_pattern() }}
{%- endmacro %}


{# [label][name] or [name][], defined further down by [name]: URL. #}
{% macro named_link_pattern(capture_label=false) -%}
    \[({{ '' if capture_label else '?:' }}[^\[\]\n]*\pL[^\[\]\n]*)\]\[(?:[A-Za-z][\w -]*|\d{0,3})\]
{%- endmacro %}


{% macro reference_pattern() -%}
    (?:{{ link_pattern() }}|{{ marker_pattern() }}|{{ named_link_pattern() }}|<?{{ url_pattern() }}>?)
{%- endmacro %}


{% macro source_word_pattern() -%}
    (?i:sources?|references?|citations?|参考(?:文献|资料|来源|链接)?|(?:资料|数据)?来源|quellen?|fuentes?)
{%- endmacro %}


{# References that stand apart from the wording of a sentence: ([site](url), [other](url)). #}
{% macro aside_pattern() -%}
    [(（](?:(?:see|via|{{ source_word_pattern() }})[:：]? ?)?(?:{{ reference_pattern() }}(?:[,;\s]|and )*)+[)）]
{%- endmacro %}


{% macro list_prefix_pattern() -%}
    [\s>]*(?:[-*+•◦▪–]\s+|\**\d{1,3}[.)]\s+|\d{1,3}、)
{%- endmacro %}


{% macro url_in(reference) -%}
    nullif(case
        when starts_with({{ reference }}, '[') then regexp_extract(
            {{ reference }}, '\]\(\s?<?(https?://(?:[^\s()\[\]<>]|\([^\s()]*\)|\[[^\s\[\]]*\])+)', 1
        )
        when not starts_with({{ reference }}, '!') then regexp_extract({{ reference }}, '^<?(https?://[^>]+)', 1)
    end, '')
{%- endmacro %}


{% macro claim_text(sentence) -%}
    {%- set citation = '(?:' ~ aside_pattern() ~ '|' ~ numbered_link_pattern() ~ '|' ~ marker_pattern() ~ ')' -%}
    regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(
        {{ sentence }},
        -- Citations and images go. Code and other links stay for now.
        '\s*{{ citation }}(?:[,;]?\s*{{ citation }})*|!{{ link_pattern()[2:] }}'
        || '|({{ code_pattern() }}|{{ link_pattern() }}|{{ named_link_pattern() }})',
        '\1', 'g'),
        -- So do links after the full stop.
        '([.!?。]["”)*]*)(?:{{ link_pattern() }}|\s*{{ domain_link_pattern() }})+\s*$', '\1'),
        -- Any other link leaves its label.
        '\[({{ link_label_pattern() }})\]{{ link_target_pattern() }}|{{ named_link_pattern(true) }}', '\1\2', 'g'),
        -- Bare URLs and Markdown's emphasis go.
        '\s*<?{{ url_pattern() }}>?|\*\*+|__|~~|`|</?su[pb]>|\[\]|\B\*\b|\b\*\B', '', 'g'),
        -- White space is collapsed, but for a no-break space that separates thousands.
        '(\d)[\x{a0}\x{2009}](\d{3})', '\1' || chr(8239) || '\2', 'g'),
        '(?:[\s\x{a0}\x{2009}]|<br ?/?>){2,}|[\t\r\n\x{a0}\x{2009}]|<br ?/?>', ' ', 'g'),
        -- The marks of a heading, a list and a table go, and so do backslashes that escape.
        '^\s*(?:#+ )?(?:{{ list_prefix_pattern() }})*[\s>|]*|[\s|•]+$|\\([$*_.\[\]()-])'
        -- Last, a raised number after punctuation.
        || '|([.,;!?”]){{ raised_number_pattern() }}', '\1\2', 'g')
{%- endmacro %}
