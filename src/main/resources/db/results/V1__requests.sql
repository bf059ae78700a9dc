create schema if not exists results;

-- What superseding must know of each published run of a feed that delivers.
create table millrace.delivery (
    run_id      bigint primary key,
    feed        text        not null,
    modified_at timestamptz not null,
    relation    text        not null,
    definition  jsonb       not null,
    -- Rises with each publication.
    place       bigint generated always as identity,
    -- The keys that the file lacks, but that may be among its rejects.
    spared      bigint      not null default 0,
    -- Whether it is certain that no key has two rows.
    keys_differ boolean     not null
);
create index on millrace.delivery (feed, modified_at, run_id);

-- Sets of row numbers are kept as ranges, of which a request's rows are mostly one.
create function millrace.members(row_ids int8multirange) returns setof bigint language sql immutable parallel safe
begin atomic
    select member from unnest(row_ids) as span, generate_series(lower(span), upper(span) - 1) as member;
end;

-- Not in SQL, whose body would be planned anew for each statement and run through the executor for each row.
create function millrace.size(row_ids int8multirange) returns integer language plpgsql immutable parallel safe as
$$
begin
    if row_ids = multirange(range_merge(row_ids)) then
        return coalesce(upper(row_ids) - lower(row_ids), 0);
    end if;
    return (select sum(upper(span) - lower(span)) from unnest(row_ids) as span);
end
$$;

create function millrace.ranges(members bigint[]) returns int8multirange language sql immutable parallel safe
    return (select coalesce(range_agg(int8range(member, member + 1)), '{}') from unnest(members) as member);

-- Derived rows that travel together. Each row of a run is in exactly one request, whose state is the row's.
create table millrace.request (
    id              bigint generated always as identity primary key,
    run_id          bigint   not null,
    day             integer  not null,
    state           text     not null default 'OPEN',
    row_ids         int8multirange not null,
    -- The parcels in which those are to be found, in the order of the body.
    parcels         bigint[] not null default '{}',
    -- Those of row_ids that a newer run has superseded. Only the request's own worker takes them out.
    overtaken       int8multirange not null default '{}',
    size            integer  not null generated always as (millrace.size(row_ids)) stored,
    wanted          integer  not null generated always as (millrace.size(row_ids - overtaken)) stored,
    seed            uuid     not null default gen_random_uuid(),
    attempts        integer  not null default 0,
    -- Its rows are the last values of vanished keys, and go to another destination.
    removal         boolean  not null default false,
    -- A single row, split off to learn whether the destination refuses everything.
    probe           boolean  not null default false,
    -- Sent whether or not its rows have changed.
    forced          boolean  not null default false,
    idempotency_key text,
    sent_at         timestamptz,
    status          integer,
    answer          text
) with (fillfactor = 70);
-- Scattered row numbers hardly compress, and trying is slow.
alter table millrace.request alter row_ids set storage external, alter overtaken set storage external;
create index on millrace.request (run_id, day, state);
create index on millrace.request (run_id, day) where probe;

-- Under only_changes: the destination, key and date columns that a feed's baselines are about.
create table millrace.baseline_scope (
    id    integer generated always as identity unique,
    feed  text primary key,
    about text not null
);

-- What the destination last accepted for each key.
create table millrace.baseline (
    hash        bigint           not null,
    accepted_at timestamptz      not null,
    scope       integer          not null,
    day         integer          not null,
    -- Attempts since then whose outcome is unknown. While there are any, the hash proves nothing.
    doubts      integer          not null default 0,
    key         text collate "C" not null,
    primary key (scope, key)
) with (fillfactor = 70);
