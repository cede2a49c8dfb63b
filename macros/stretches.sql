{# To compare every part of one long answer with every part of another would take the square of their length. So each is
   compared only with those in its own stretch of the answer, and in the stretch on each side. #}
{% macro stretch_of(place) -%}
    {{ place }} // {{ var('change_search_distance') }}
{%- endmacro %}


{% macro nearby_stretches(place) -%}
    {{ stretch_of(place) }} + unnest([-1, 0, 1])
{%- endmacro %}
