{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}


{# dbt's own loader lets DuckDB guess the quoting, and reads the word "null" as no value. #}
{% macro duckdb__load_csv_rows(model, agate_table) %}
    {% set sql %}
        copy {{ this }} from '{{ adapter.get_seed_file_path(model) | replace("'", "''") | replace("[", "[[]") }}'
        (format csv, header true, auto_detect false, delimiter ',', quote '"', escape '"', strict_mode false)
    {% endset %}
    {% do adapter.add_query(sql) %}
    {{ return(sql) }}
{% endmacro %}
