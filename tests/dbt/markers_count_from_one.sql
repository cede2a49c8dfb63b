{{ config(severity='warn') }}

select answer_id from {{ ref('answers') }}
where has_zero_marker
