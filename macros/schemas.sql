{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}


{# dbt's own loader lets DuckDB guess the quoting, and reads the word "null" as no value. It also remembers the
   file's whole path, and so would load the original's seeds in a copy of a study. #}
{% macro duckdb__load_csv_rows(model, agate_table) %}
    {% set sql %}
        copy {{ this }} from '{{ model.original_file_path }}'
        (format csv, header true, auto_detect false, delimiter ',', quote '"', escape '"', strict_mode false)
    {% endset %}
    {% do adapter.add_query(sql) %}
    {{ return(sql) }}
{% endmacro %}
