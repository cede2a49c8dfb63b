-- The HTML pages in the judge's sample whose main text has not been extracted.
select contents.content_id
from {{ ref('stg_raw__contents') }} as contents
semi join {{ ref('int_judge_sample') }} as sampled on contents.content_id = sampled.content_id
anti join {{ ref('stg_raw__main_texts') }} as main_texts on contents.content_id = main_texts.content_id
where contents.media = 'html' and contents.has_body
