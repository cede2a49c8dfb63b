-- Null in `reader_version` stands for the first reader, which knew none of these facts.
alter table raw.contents add column reader_version integer;
alter table raw.contents add column own_characters bigint;
alter table raw.contents add column own_opening varchar;
alter table raw.contents add column first_heading varchar;
alter table raw.contents add column is_declared_not_free boolean;
alter table raw.contents add column script_count integer;
alter table raw.contents add column published_on date;
alter table raw.contents add column modified_on date;

-- A stored body as a newer reader read it. `media` is null where that reader could not read it.
create table raw.rereadings ( -- noqa: PRS
    rereading_id varchar not null,
    content_id varchar not null,
    reader_version integer not null,
    media varchar,
    encoding varchar,
    title varchar,
    visible_text varchar using compression zstd,
    spaced_lines varchar,
    embeds varchar,
    has_password_field boolean,
    is_truncated boolean,
    own_characters bigint,
    own_opening varchar,
    first_heading varchar,
    is_declared_not_free boolean,
    script_count integer,
    published_on date,
    modified_on date
);
