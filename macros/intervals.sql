{% macro wilson_bound(rate, n, sign) -%}
    {%- set z = var('z') ~ '::double' -%}
    case when ({{ n }}) > 0 then least(1, greatest(0, round((
        ({{ rate }}) + pow({{ z }}, 2) / (2 * ({{ n }}))
        {{ sign }} {{ z }} * sqrt(({{ rate }}) * (1 - ({{ rate }})) / ({{ n }}) + pow({{ z }} / (2 * ({{ n }})), 2))
    ) / (1 + pow({{ z }}, 2) / ({{ n }})), 12))) end
{%- endmacro %}


{% macro proportion(k, n) -%}
    {%- set rate = k ~ ' / nullif(' ~ n ~ ', 0)' -%}
    {{ k }}::bigint as k,
    {{ n }}::bigint as n,
    {{ rate }} as rate,
    {{ wilson_bound(rate, n, '-') }} as ci_low,
    {{ wilson_bound(rate, n, '+') }} as ci_high
{%- endmacro %}


{# The sums are of whole numbers, so the result does not depend on the order of the rows. #}
{% macro clustered_proportions(clusters, keys) -%}
    {%- set keys = keys | join(', ') -%}
    with sums as (
        select
            {{ keys }},
            sum(k) as hits,
            sum(n) as trials,
            count(*) filter (where n > 0) as clusters,
            -- The sum over clusters of (k - rate * n) squared, times trials squared.
            sum(k * k) * trials * trials - 2 * sum(k * n) * hits * trials + sum(n * n) * hits * hits as spread
        from {{ clusters }}
        group by {{ keys }}
    ),

    sized as (
        select
            *,
            case
                when clusters < 2 then null
                -- With no variation to measure, each cluster counts once.
                when hits in (0, trials) then clusters
                when spread = 0 then trials
                else least(trials, hits * (trials - hits) * pow(trials, 2) / spread * (clusters - 1) / clusters)
            end::double as n_effective
        from sums
    )

    select
        {{ keys }},
        {{ proportion('hits', 'trials') }},
        clusters,
        n_effective,
        {{ wilson_bound('hits / trials', 'n_effective', '-') }} as cluster_ci_low,
        {{ wilson_bound('hits / trials', 'n_effective', '+') }} as cluster_ci_high
    from sized
{%- endmacro %}


{# Fisher's expansion of Student's t around z: within 1% from three degrees of freedom. #}
{% macro t_quantile(degrees) -%}
    {%- set z = var('z') | float -%}
    (
        {{ z }}
        + {{ (z ** 3 + z) / 4 }}::double / ({{ degrees }})
        + {{ (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96 }}::double / pow({{ degrees }}, 2)
        + {{ (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384 }}::double / pow({{ degrees }}, 3)
    )
{%- endmacro %}


{% macro jaccard(first, second) -%}
    coalesce(len(list_intersect({{ first }}, {{ second }})) / nullif(len(list_distinct({{ first }} || {{ second }})), 0), 1)
{%- endmacro %}
