{{ config(severity='warn') }}

select engine, question, binding_warning from {{ ref('answers') }}
where binding_warning is not null
