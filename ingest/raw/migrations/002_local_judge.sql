create table raw.entailments ( -- noqa: PRS
    entailment_id varchar not null,
    scored_at timestamp not null,
    model varchar not null,
    claim varchar not null,
    evidence varchar using compression zstd,
    score double
);

create table raw.local_judges (
    local_judge_id varchar not null,
    chosen_at timestamp not null,
    judge varchar not null,
    model varchar not null
);
