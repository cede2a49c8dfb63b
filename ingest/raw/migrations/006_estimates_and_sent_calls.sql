-- From the reply's usage and a table of prices, where the reply gives no cost.
alter table raw.calls add column estimated_cost_usd double;

-- Noted before each request is sent. assumed_cost_usd is what it counts for if nothing more is heard of it.
create table raw.sent_calls (
    call_id varchar not null,
    stage varchar not null,
    subject_id varchar not null,
    snapshot date not null,
    engine varchar not null,
    provider varchar,
    setup_id varchar,
    called_at timestamp not null,
    assumed_cost_usd double
);
