{% macro record_build_id() %}
    insert into meta.mart_builds values ('{{ this.identifier }}', '{{ invocation_id }}', now())
{% endmacro %}


{% macro write_numbers_json(results) %}
    {%- set has_failed = results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list -%}
    {%- set has_numbers = results | selectattr('node.unique_id', 'equalto', 'model.citeaudit.numbers') | list -%}
    {%- if execute and has_numbers and not has_failed and flags.WHICH in ('build', 'run') -%}
        copy (
            select json_pretty(json_object(
                'build_id', '{{ invocation_id }}',
                'is_fictional', (select bool_or(is_example) from raw.study),
                'latest_snapshot', max(snapshot) filter (where starts_with(key, metric || '.latest.')),
                -- Merging into an empty object drops the null fields; a proportion keeps its null rate and interval.
                'numbers', ('{' || coalesce(string_agg(
                    to_json(key) || ':' || case
                        when k is null then json_merge_patch('{}', json_object(
                            'value', value, 'unit', unit, 'n', n, 'ci_low', ci_low, 'ci_high', ci_high
                        ))
                        else json_object(
                            'rate', rate, 'unit', unit, 'k', k, 'n', n, 'ci_low', ci_low, 'ci_high', ci_high,
                            'cluster_ci_low', cluster_ci_low, 'cluster_ci_high', cluster_ci_high,
                            'n_effective', n_effective
                        )
                    end,
                    ',' order by key
                ), '') || '}')::json
            ))
            from main.numbers
        ) to 'output/numbers.json' (format csv, header false, quote '', escape '', use_tmp_file true)
    {%- endif -%}
{% endmacro %}
