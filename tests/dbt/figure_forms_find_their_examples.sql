-- Each example is found whole, and by no form that comes before its own.
{% set forms, whole = figure_token_forms(), figure_token_pattern() %}
with examples as (
    {% for form in forms %}
        {% set text = "'" ~ form.get('before', '') ~ form.example ~ "'" %}
        select
            '{{ form.name }}' as form,
            regexp_extract_all({{ text }}, '{{ whole }}') = ['{{ form.example }}'] as is_found,
            [
                {% for other in forms[:loop.index] %}
                    regexp_extract({{ text }}, '{{ other.pattern }}'){{ ',' if not loop.last }}
                {% endfor %}
            ] as first_matches,
            coalesce(list_position(first_matches, '{{ form.example }}') = {{ loop.index }}, false) as is_its_own
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select form from examples
where not (is_found and is_its_own)
