-- Under derive.merge: each table in which a feed's rows accumulate. A feed gets a new one when its columns or key change.
create table millrace.merged (
    -- The view of the rows that are not deleted, as its publications name it.
    relation text primary key,
    run_id   bigint not null,
    key      text[] not null
);

-- Under deliver.removed: the key columns by which a feed's listed keys are spelled.
create table millrace.listing (
    id       integer generated always as identity unique,
    feed     text   not null,
    key      text[] not null,
    -- What else decides how a key is spelled: its columns' types, and the zone if one is an instant.
    spelling text   not null,
    -- The run that chose the spelling. No older one changes it.
    speller  bigint not null,
    -- The latest run to arrive that has used it.
    last_run bigint not null,
    primary key (feed, key)
);

-- Each key that the destination has, or may have. It outlives the run that sent it.
create table millrace.listed (
    listing  integer          not null,
    -- Until the key has been accepted: the attempts that may have got it there. Null from then on.
    attempts integer,
    key      text collate "C" not null,
    last     jsonb            not null,
    primary key (listing, key)
) with (fillfactor = 80);
