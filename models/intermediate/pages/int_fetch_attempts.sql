-- The class of every attempt. The first rule that fires gives the reason, and the reason gives the class.
with attempts as (
    select
        fetches.* exclude (headers, retry_after_seconds),
        signals.* exclude (content_id),
        coalesce(
            (fetches.headers ->> 'cf-mitigated') = 'challenge'
            or (fetches.headers ->> 'x-amzn-waf-action') in ('challenge', 'captcha'),
            false
        ) as has_challenge_header
    from {{ ref('int_fetches') }} as fetches
    left join {{ ref('int_page_signals') }} as signals on fetches.content_id = signals.content_id
),

reasoned as (
    select
        *,
        case
            when challenge_phrase is not null or has_challenge_header then 'bot_challenge'
            -- An error status says enough, even if its body then broke off.
            when http_status not between 200 and 299 then 'http_' || http_status
            when error_kind is not null then error_kind
            when media = 'other' then 'unreadable_type'
            when soft_404_phrase is not null then 'soft_404'
            when parked_phrase is not null then 'parked'
            when login_phrase is not null then 'login'
            when paywall_phrase is not null then 'paywall'
            when coalesce(text_length, 0) < {{ var('min_page_characters') }} then 'too_little_text'
            else 'readable'
        end as reason
    from attempts
),

classed as (
    select
        *,
        case
            -- We chose not to ask, or our proxy failed. That says nothing about the page.
            when reason in ('robots', 'private_address', 'unsupported_scheme', 'proxy_down', 'proxy_error') then null
            when reason in ('http_404', 'http_410', 'http_451') or reason like 'http_5__' then 'dead'
            when reason in ('no_such_host', 'dns_failure', 'tls', 'invalid_url', 'soft_404', 'parked') then 'dead'
            when reason in ('http_401', 'http_402', 'http_403', 'http_429', 'http_999') then 'gated'
            when reason in ('bot_challenge', 'login', 'paywall') then 'gated'
            when reason in ('too_little_text', 'unreadable_type', 'too_large') then 'empty'
            when reason = 'readable' then 'live'
            else 'unreachable'
        end as page_class
    from reasoned
)

select
    * exclude (challenge_phrase, soft_404_phrase, parked_phrase, login_phrase, paywall_phrase, has_challenge_header),
    case reason
        when 'bot_challenge' then challenge_phrase
        when 'soft_404' then soft_404_phrase
        when 'parked' then parked_phrase
        when 'login' then login_phrase
        when 'paywall' then paywall_phrase
    end as matched_phrase,
    reason in ('http_404', 'http_410', 'soft_404', 'no_such_host', 'parked') as is_gone,
    -- How close the attempt came to the page: a later pass counts only if it comes closer.
    case
        when page_class = 'live' then 5
        when page_class in ('gated', 'empty') then 4
        when page_class = 'dead' then 3
        when page_class = 'unreachable' then 2
        when reason not like 'proxy%' then 1
        else 0
    end as class_rank
from classed
