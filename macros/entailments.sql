{% macro entailment_id(model, claim, evidence) -%}
    {{ stable_id('e', [model, claim, "coalesce(" ~ evidence ~ ", '')"]) }}
{%- endmacro %}
