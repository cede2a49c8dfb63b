-- An anchor as a build or an edition showed it fallen, landed once its text has been replaced. `card` is JSON.
create table raw.falls (
    fall_id varchar not null,
    card_id varchar not null,
    content_hash varchar not null,
    seen_at timestamp not null,
    edition varchar,
    card varchar not null
);
