{# The rows of seeds/reference/rungs.csv. While dbt only parses, the headline stands for them all. #}
{% macro rungs() -%}
    {%- set sql = "select rung, coalesce(suffix, '') as suffix, test from " ~ ref('rungs') ~ ' order by strictness' -%}
    {%- if execute and (flags.WHICH in ('build', 'run') or load_relation(ref('rungs'))) -%}
        {{ return(run_query(sql).rows) }}
    {%- endif -%}
    {{ return([{'rung': 'any_figure', 'suffix': '', 'test': 'bool_or(is_exact)'}]) }}
{%- endmacro %}
