{# Where a sentence may end. Each line of the form `name: "text" -> "first match"` is run by
   tests/python/models/test_examples.py. #}

{% macro closing_marks_pattern() -%}
    {#- quote_bracket_or_emphasis: "”)** Next" -> "”)**" -#}
    {#- raised_marker: "¹ Next" -> "¹" -#}
    (?:["\x27”’」）)*_{{ blank() }}]|{{ raised_number_pattern() }})*
{%- endmacro %}


{% macro stop_pattern() -%}
    {#- stop_and_closing_marks: "He said “no.” Then" -> ".”" -#}
    [.!?…。！？]+{{ closing_marks_pattern() }}
{%- endmacro %}


{# A link that could be words of a sentence. #}
{% macro any_link_pattern() -%}
    {#- link: "See [Acme](https://a.example)." -> "[Acme](https://a.example)" -#}
    (?:{{ link_pattern() }}
    {#- named_link: "See [Acme][home]." -> "[Acme][home]" -#}
    |{{ named_link_pattern() }}
    {#- bare_url: "See <https://a.example>." -> "<https://a.example>" -#}
    |<?{{ url_pattern() }}>?)
{%- endmacro %}


{# A citation that could not be words of a sentence. #}
{% macro citation_pattern() -%}
    {#- aside: "It rose (see [1])." -> "(see [1])" -#}
    (?:{{ aside_pattern() }}
    {#- numbered_link: "It rose [source](https://a.example)." -> "[source](https://a.example)" -#}
    |{{ numbered_link_pattern() }}
    {#- marker: "It rose [1, 2](https://a.example)." -> "[1, 2](https://a.example)" -#}
    |{{ marker_pattern() }}(?:{{ link_target_pattern() }})?)
{%- endmacro %}


{# What a stop takes with it: citations even after a space, and links only if they touch. #}
{% macro trailing_citations_pattern() -%}
    {%- set citation, link = citation_pattern(), link_pattern() -%}
    {#- first: " [1] [Acme](https://a.example) grew" -> " [1]" -#}
    (?:{{ link }}|[\s{{ blank() }}]*{{ citation }})
    {#- further: "[1], [2][Acme](https://a.example) Next" -> "[1], [2][Acme](https://a.example)" -#}
    (?:[,;]?\s*{{ citation }}|[,;]?{{ link }}|{{ blank() }})*
{%- endmacro %}


{# Links with a space after them. Between two sentences, they could belong to either. #}
{% macro loose_links_pattern() -%}
    {#- link_and_citations: "[Acme](https://a.example), [2] grew" -> "[Acme](https://a.example), [2] " -#}
    {{ any_link_pattern() }}(?:[,;]?\s*{{ reference_pattern() }}|{{ blank() }})*\s+
{%- endmacro %}


{% macro fragment_end_pattern() -%}
    {%- set stop = stop_pattern() -%}
    {#- stop_and_citations: "It rose. [1][2] It fell." -> ". [1][2] " -#}
    (?:{{ stop }}{{ trailing_citations_pattern() }}[.*]*\s*
    {#- stop_and_space: "It rose 1.5 times. It fell." -> ". " -#}
    |{{ stop }}[\s\x{a0}]+
    {#- chinese_stop: "它涨了。它跌了。" -> "。" -#}
    |[。！？]+{{ closing_marks_pattern() }}
    {#- bullet_inside_a_line: "It rose [1] • It fell" -> "[1] • " -#}
    |(?:(?:{{ citation_pattern() }}|{{ link_pattern() }})\s*|:\s*|\S)•\s*
    {#- end_of_line: "It rose" -> "" -#}
    |$)
{%- endmacro %}


{% macro fragment_pattern() -%}
    {#- loose_links: "[Acme](https://a.example) grew." -> "[Acme](https://a.example) " -#}
    (?s){{ loose_links_pattern() }}
    {#- words_with_code_and_links_taken_whole: "Run `a. b` now. Then stop." -> "Run `a. b` now. " -#}
    |(?:{{ code_pattern() }}|{{ link_pattern() }}|{{ url_pattern() }}|.)+?{{ fragment_end_pattern() }}
{%- endmacro %}
