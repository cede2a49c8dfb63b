{# A seed's rows as one regular expression, written into the SQL. DuckDB compiles a constant pattern once, but one that
   comes from a column again for every row, which is fifty times slower. #}
{% macro any_of(seed, pattern, condition='true') -%}
    {%- set relation = ref(seed) -%}
    {%- set found = none -%}
    {#- Only a command that builds nothing, such as `dbt compile`, may do without the seed. -#}
    {%- if execute and (flags.WHICH in ('build', 'run') or load_relation(relation)) -%}
        {%- set sql -%}
            select string_agg(pattern, '|' order by length(pattern) desc, pattern)
            from (select {{ pattern }} as pattern from {{ relation }} where {{ condition }})
            where pattern != ''
        {%- endset -%}
        {%- set found = run_query(sql).rows[0][0] -%}
    {%- endif -%}
    {#- With no rows, a pattern that nothing matches. -#}
    (?:{{ (found or '\\z.') | string | replace("'", "''") }})
{%- endmacro %}


{# Whole words only, with either kind of apostrophe and any white space. A closing full stop stands for the end of a
   sentence or line. #}
{% macro page_phrases(reason, place) -%}
    {%- set pattern -%}
        case when regexp_matches(phrase, '^\w') then '\b' else '' end
        || replace(regexp_replace(regexp_escape(rtrim(lower(phrase), '.')), '\\?[\x27’]', '[''’]', 'g'), '\ ', '\s+')
        || case when phrase like '%.' then '(?:[.!…:\t\n]|$)' when regexp_matches(phrase, '\w$') then '\b' else '' end
    {%- endset -%}
    {{ any_of('page_rules', pattern, "lower(reason) = '" ~ reason ~ "' and lower(place) = '" ~ place ~ "'") }}
{%- endmacro %}


{% macro name_exclusions(kind) -%}
    {{ any_of('name_exclusions', canonical_name('term'), "lower(kind) = '" ~ kind ~ "'") }}
{%- endmacro %}
