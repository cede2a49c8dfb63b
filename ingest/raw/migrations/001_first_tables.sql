-- What was observed. Rows are only ever added. The first column of each table is its key, and times are UTC.
-- The linter cannot parse `using compression`, and is told so at each table that has it.
create schema raw;

create table raw.study (
    format_version integer not null,
    is_example boolean not null
);

create table raw.settings (
    settings_id varchar not null,
    recorded_at timestamp not null,
    stage varchar not null,
    settings varchar not null
);

create table raw.calls ( -- noqa: PRS
    call_id varchar not null,
    stage varchar not null,
    subject_id varchar not null,
    snapshot date not null,
    engine varchar not null,
    provider varchar,
    setup_id varchar,
    served_model varchar,
    called_at timestamp not null,
    seconds double,
    request varchar using compression zstd,
    http_status integer,
    reply varchar using compression zstd,
    status varchar not null,
    error_kind varchar,
    error varchar,
    is_billed boolean not null,
    cost_usd double,
    assumed_cost_usd double,
    input_tokens bigint,
    output_tokens bigint
);

create table raw.answers (
    attempt_id varchar not null,
    answer_id varchar not null,
    is_imported boolean not null,
    source_file varchar,
    source_row bigint,
    snapshot date not null,
    asked_at timestamp,
    landed_at timestamp not null,
    engine varchar not null,
    served_model varchar,
    question varchar not null,
    entity varchar,
    template_id varchar,
    niche varchar,
    market varchar,
    row_type varchar,
    run integer,
    status varchar not null,
    answer varchar,
    sources struct(url varchar, marker integer)[],
    spans struct(url varchar, start_index integer, end_index integer, kind varchar)[],
    claims struct(text varchar, urls varchar[])[]
);

create table raw.fetches (
    fetch_id varchar not null,
    url varchar not null,
    round_kind varchar not null,
    round_date date not null,
    pass integer not null,
    fetched_at timestamp not null,
    landed_at timestamp not null,
    seconds double,
    http_status integer,
    headers varchar,
    redirects struct(url varchar, status integer)[],
    final_url varchar,
    retry_after_seconds double,
    error_kind varchar,
    error varchar,
    content_id varchar
);

create table raw.contents ( -- noqa: PRS
    content_id varchar not null,
    media varchar not null,
    byte_count bigint,
    encoding varchar,
    title varchar,
    visible_text varchar using compression zstd,
    spaced_lines varchar,
    embeds varchar,
    has_password_field boolean,
    is_truncated boolean,
    gzipped_body blob using compression uncompressed
);

create table raw.main_texts ( -- noqa: PRS
    content_id varchar not null,
    main_text varchar using compression zstd
);

create table raw.verdicts ( -- noqa: PRS
    verdict_id varchar not null,
    judged_at timestamp not null,
    judge varchar not null,
    model varchar not null,
    prompt_id varchar not null,
    claim varchar not null,
    content_id varchar not null,
    excerpt varchar not null using compression zstd,
    reply_text varchar
);

create table raw.labels (
    label_id varchar not null,
    is_model boolean not null,
    labeller varchar not null,
    label varchar not null,
    pair_id varchar,
    claim varchar,
    url varchar,
    note varchar,
    source_file varchar,
    source_row bigint,
    landed_at timestamp not null
);

create table raw.lookups (
    lookup_id varchar not null,
    url varchar not null,
    looked_up_at timestamp not null,
    status varchar not null,
    first_captured_at timestamp,
    last_captured_at timestamp,
    error varchar
);

-- The whole stock, landed again whenever a card or the ledger has changed.
create table raw.stocks (
    stock_id varchar not null,
    landed_at timestamp not null,
    cards varchar not null,
    ledger varchar not null
);
