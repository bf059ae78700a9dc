SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA feeds;
CREATE SCHEMA millrace;
CREATE SCHEMA millrace_rows;
CREATE TYPE millrace_rows.shape_1 AS (
	sku text,
	units integer
);
CREATE FUNCTION millrace.book_departures(_destination text, _span interval, _horizon interval, OUT made boolean, OUT ahead interval, OUT ends_at timestamp with time zone) RETURNS record
    LANGUAGE plpgsql
    AS $$
declare
    starts_at timestamptz;
begin
    -- No booking at the present rate reaches past the upper bound: it undoes a slower rate that was edited since.
    insert into millrace.destination_timetables as timetable values (_destination, clock_timestamp())
    on conflict (destination) do update
        set free_at = least(greatest(timetable.free_at, clock_timestamp()), clock_timestamp() + 2 * _horizon + _span)
    returning free_at into starts_at;
    ends_at := starts_at + _span;
    made := starts_at <= clock_timestamp() + _horizon;
    if made then
        update millrace.destination_timetables set free_at = ends_at where destination = _destination;
    end if;
    ahead := starts_at - clock_timestamp();
end
$$;
CREATE FUNCTION millrace.keep_setback() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into millrace.setback
    values (old.id, old.node, old.worker, old.started_at, least(old.available_at, clock_timestamp()),
            new.token is not null, case when new.token is null then new.error end);
    return null;
end
$$;
CREATE FUNCTION millrace.lease_slots(_destination text, _node uuid, _concurrency integer, _kept integer, _wanted integer, _lease interval) RETURNS integer
    LANGUAGE plpgsql
    AS $$
declare
    share integer;
    free integer;
begin
    perform pg_advisory_xact_lock(hashtextextended('millrace.lease_slots ' || _destination, 0));
    delete from millrace.destination_slots
    where destination = _destination and (node = _node or expires_at < clock_timestamp());
    select greatest(0, _concurrency - coalesce(sum(held), 0)) into free
    from millrace.destination_slots where destination = _destination;
    -- Slots are dealt like cards to the nodes that want them. The order changes each second, so the odd ones go round.
    select count(*) filter (where node = _node) into share
    from (
        select node
        from (select node, wanted from millrace.destination_slots where destination = _destination
              union all select _node, _wanted) as nodes,
             generate_series(1, wanted) as round
        order by round, uuid_hash_extended(node, extract(epoch from now())::bigint)
        limit _concurrency
    ) as dealt;
    share := least(share, free);
    if _kept > 0 or _wanted > 0 then
        insert into millrace.destination_slots
        values (_destination, _node, greatest(_kept, share), _wanted, clock_timestamp() + _lease);
    end if;
    return share;
end
$$;
CREATE FUNCTION millrace.readable(visible bigint, oldest bigint) RETURNS bigint
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
begin
    if visible < oldest then
        raise serialization_failure using
            message = 'The run that this transaction sees has been replaced too often since it began',
            hint = 'Start the transaction again.';
    end if;
    return visible;
end
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE millrace.publication (
    id bigint NOT NULL,
    feed text NOT NULL,
    run_id bigint NOT NULL,
    modified_at timestamp with time zone NOT NULL,
    relation text NOT NULL,
    shape bigint,
    published_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE millrace_rows.loaded_2_0 (
    sku text,
    units integer,
    _position bigint
)
WITH (autovacuum_vacuum_insert_threshold='-1', toast.autovacuum_vacuum_insert_threshold='-1');
CREATE VIEW millrace_rows.version_1 AS
 SELECT loaded_2_0.sku,
    loaded_2_0.units
   FROM millrace_rows.loaded_2_0
  WHERE (( SELECT millrace.readable(max(publication.id), (1)::bigint) AS readable
           FROM millrace.publication
          WHERE (publication.feed = 'stock'::text)) >= 1);
CREATE FUNCTION millrace_rows.rows_1() RETURNS SETOF millrace_rows.shape_1
    LANGUAGE sql STABLE PARALLEL SAFE
    BEGIN ATOMIC
 SELECT version_1.sku,
     version_1.units
    FROM millrace_rows.version_1;
END;
CREATE VIEW feeds.stock AS
 SELECT rows_1.sku,
    rows_1.units
   FROM millrace_rows.rows_1() rows_1(sku, units);
CREATE TABLE millrace.alerts (
    id bigint NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    message text NOT NULL,
    began_at timestamp with time zone NOT NULL,
    cleared_at timestamp with time zone
);
ALTER TABLE millrace.alerts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.alerts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.announcements (
    id bigint NOT NULL,
    destination text NOT NULL,
    seed uuid DEFAULT gen_random_uuid() NOT NULL,
    alert_id bigint NOT NULL,
    message text NOT NULL,
    cleared_at timestamp with time zone,
    attempts_used integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone NOT NULL
);
ALTER TABLE millrace.announcements ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.announcements_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.arrival (
    feed text NOT NULL,
    bucket text NOT NULL,
    key text NOT NULL,
    version text NOT NULL,
    etag text NOT NULL,
    modified_at timestamp with time zone NOT NULL,
    run_id bigint NOT NULL
);
CREATE TABLE millrace.audit_entry (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    who text NOT NULL,
    role text NOT NULL,
    method text NOT NULL,
    path text NOT NULL,
    body text,
    status integer NOT NULL
);
ALTER TABLE millrace.audit_entry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME millrace.audit_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.chore (
    task_name text NOT NULL,
    task_instance text NOT NULL,
    task_data bytea,
    execution_time timestamp with time zone NOT NULL,
    picked boolean NOT NULL,
    picked_by text,
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    consecutive_failures integer,
    last_heartbeat timestamp with time zone,
    version bigint NOT NULL,
    priority smallint
);
CREATE TABLE millrace.dead_letters (
    id bigint NOT NULL,
    queue text NOT NULL,
    message_id text NOT NULL,
    part integer NOT NULL,
    cause text NOT NULL,
    attributes jsonb,
    payload bytea NOT NULL,
    failed_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY millrace.dead_letters ALTER COLUMN payload SET STORAGE EXTERNAL;
ALTER TABLE millrace.dead_letters ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.dead_letters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.destination_failures (
    destination text NOT NULL,
    request uuid NOT NULL,
    failures integer DEFAULT 1 NOT NULL,
    attempts_used integer DEFAULT 0 NOT NULL,
    singled_out boolean NOT NULL,
    failing_since timestamp with time zone,
    failed_at timestamp with time zone NOT NULL
);
CREATE UNLOGGED TABLE millrace.destination_slots (
    destination text NOT NULL,
    node uuid NOT NULL,
    held integer NOT NULL,
    wanted integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE UNLOGGED TABLE millrace.destination_timetables (
    destination text NOT NULL,
    free_at timestamp with time zone NOT NULL
);
CREATE TABLE millrace.destinations (
    name text NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    held_until timestamp with time zone,
    down_since timestamp with time zone,
    probe_at timestamp with time zone,
    reason text
);
CREATE TABLE millrace.event_bodies (
    event bigint NOT NULL,
    headers json NOT NULL,
    zstd bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY millrace.event_bodies ALTER COLUMN zstd SET STORAGE EXTERNAL;
CREATE TABLE millrace.event_identities (
    identity uuid NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE millrace.events (
    id bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    identity uuid NOT NULL,
    size integer NOT NULL,
    hook text NOT NULL,
    event_id text,
    type text,
    status text NOT NULL
);
ALTER TABLE millrace.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.feed (
    name text NOT NULL,
    registered_at timestamp with time zone NOT NULL
);
CREATE TABLE millrace.folder (
    feed text NOT NULL,
    bucket text NOT NULL,
    folder text NOT NULL,
    run_id bigint NOT NULL
);
CREATE TABLE millrace.forward_attempts (
    id bigint NOT NULL,
    event bigint NOT NULL,
    destination text NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    duration_ms bigint NOT NULL,
    idempotency_key text NOT NULL,
    http_status integer,
    answer text NOT NULL
);
ALTER TABLE millrace.forward_attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.forward_attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.forwards (
    event bigint NOT NULL,
    destination text NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    seed uuid DEFAULT gen_random_uuid() NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    reason text,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone NOT NULL,
    lease uuid,
    entity uuid,
    happened numeric NOT NULL,
    received_at timestamp with time zone NOT NULL,
    type text NOT NULL,
    forced boolean DEFAULT false NOT NULL,
    taken boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000');
CREATE TABLE millrace.migration (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE millrace.part (
    run_id bigint NOT NULL,
    number integer NOT NULL,
    key text NOT NULL,
    object jsonb NOT NULL
);
ALTER TABLE millrace.publication ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.publication_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.quarantine (
    id bigint NOT NULL,
    request_id uuid NOT NULL,
    hook text NOT NULL,
    cause text NOT NULL,
    failed_at timestamp with time zone DEFAULT now() NOT NULL,
    size integer GENERATED ALWAYS AS (octet_length(message)) STORED NOT NULL,
    message bytea NOT NULL
);
ALTER TABLE millrace.quarantine ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.quarantine_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.reject (
    run_id bigint NOT NULL,
    "position" bigint NOT NULL,
    line bigint NOT NULL,
    column_name text,
    value text,
    reason text NOT NULL,
    raw text NOT NULL
);
CREATE TABLE millrace.reject_origin (
    run_id bigint NOT NULL,
    from_position bigint NOT NULL,
    to_position bigint NOT NULL,
    first_line bigint NOT NULL,
    part text
);
CREATE TABLE millrace.run (
    id bigint NOT NULL,
    feed text NOT NULL,
    definition jsonb NOT NULL,
    file jsonb NOT NULL,
    modified_at timestamp with time zone NOT NULL,
    arrived_at timestamp with time zone NOT NULL,
    published_at timestamp with time zone,
    ended_at timestamp with time zone,
    completed_at timestamp with time zone,
    status text NOT NULL,
    step text NOT NULL,
    reason text,
    waiting_for text,
    wake_at timestamp with time zone,
    stop_requested boolean NOT NULL,
    rows_dropped boolean NOT NULL,
    approved text,
    resend jsonb,
    restarts integer NOT NULL,
    round integer NOT NULL,
    nodes_wanted integer NOT NULL,
    projected_finish timestamp with time zone,
    counts jsonb NOT NULL,
    steps jsonb NOT NULL,
    parts integer
);
ALTER TABLE millrace.run ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME millrace.run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.session (
    id text NOT NULL,
    seal text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE millrace.setback (
    slice bigint NOT NULL,
    node text NOT NULL,
    worker integer,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    crashed boolean NOT NULL,
    error text
);
CREATE TABLE millrace.shift (
    run_id bigint NOT NULL,
    node_id uuid NOT NULL,
    application text NOT NULL,
    workers integer DEFAULT 0 NOT NULL,
    lease_until timestamp with time zone NOT NULL
);
CREATE TABLE millrace.slice (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    step text NOT NULL,
    edition integer NOT NULL,
    phase text NOT NULL,
    rank integer NOT NULL,
    state text DEFAULT 'OPEN'::text NOT NULL,
    work jsonb DEFAULT '{}'::jsonb NOT NULL,
    result jsonb,
    error text,
    available_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    token uuid,
    claims integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    node text,
    worker integer,
    started_at timestamp with time zone,
    ended_at timestamp with time zone
)
WITH (fillfactor='70');
ALTER TABLE millrace.slice ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.slice_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace_rows.loaded_1_0 (
    name text,
    age integer,
    _position bigint
)
WITH (autovacuum_vacuum_insert_threshold='-1', toast.autovacuum_vacuum_insert_threshold='-1');
INSERT INTO millrace.arrival VALUES ('staff', 'upgrade', 'staff/monday.csv', '7532ba80-27bf-4e0d-9ce3-fe30be0762c3@2020-01-06T20:26:56Z', '529680ebe1dd168f59c41d9179ce99b6', '2020-01-06 20:26:56+00', 1);
INSERT INTO millrace.arrival VALUES ('stock', 'upgrade', 'stock/monday.csv', '3339c6ed-a5a6-44ca-8fb1-fd31a3e6bb85@2020-01-06T20:26:57Z', 'b8299d8f438014fc491247a3e58f2600', '2020-01-06 20:26:57+00', 2);
INSERT INTO millrace.audit_entry VALUES (1, '2020-01-06 20:26:56.754246+00', 'operator token', 'OPERATOR', 'PUT', '/api/feeds/staff/files/monday.csv', NULL, 202);
INSERT INTO millrace.audit_entry VALUES (2, '2020-01-06 20:26:57.090078+00', 'operator token', 'OPERATOR', 'PUT', '/api/feeds/stock/files/monday.csv', NULL, 202);
INSERT INTO millrace.chore VALUES ('announce-alerts', 'recurring', NULL, '2020-01-06 20:26:58.099908+00', false, NULL, '2020-01-06 20:26:56.099908+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('event-retention', 'recurring', NULL, '2020-01-06 20:56:56.097994+00', false, NULL, '2020-01-06 20:26:56.097994+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('watch-files', 'recurring', NULL, '2020-01-06 20:27:06.171111+00', false, NULL, '2020-01-06 20:26:56.171111+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('old-views', 'recurring', NULL, '2020-01-06 20:27:56.180144+00', false, NULL, '2020-01-06 20:26:56.180144+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('event-watch', 'recurring', NULL, '2020-01-06 20:27:06.18762+00', false, NULL, '2020-01-06 20:26:56.18762+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('hook-leftovers', 'recurring', NULL, '2020-01-06 20:31:56.200637+00', false, NULL, '2020-01-06 20:26:56.200637+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('run-retention', 'recurring', NULL, '2020-01-06 20:31:56.21552+00', false, NULL, '2020-01-06 20:26:56.21552+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('watch-destinations', 'recurring', NULL, '2020-01-06 20:27:01.225885+00', false, NULL, '2020-01-06 20:26:56.225885+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('sweep', 'recurring', NULL, '2020-01-06 20:27:56.459334+00', false, NULL, '2020-01-06 20:26:56.459334+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.chore VALUES ('watch-runs', 'recurring', NULL, '2020-01-06 20:26:59.58459+00', false, NULL, '2020-01-06 20:26:56.58459+00', NULL, 0, NULL, 3, NULL);
INSERT INTO millrace.destination_slots VALUES ('ledger', '3d48e401-edc4-4c8a-87b5-27bb1bdd05f8', 1, 1, '2020-01-06 20:27:02.723353+00');
INSERT INTO millrace.destination_slots VALUES ('shop', '7a12eaa1-9f12-4c62-91e6-ee1e55b735ae', 1, 1, '2020-01-06 20:27:02.789224+00');
INSERT INTO millrace.event_bodies VALUES (1, '{"User-Agent":"Java-http-client/17.0.15","Content-Type":"application/json"}', '\x28b52ffd24139900007b226964223a2022666f72776172646564227df4ecbf45');
INSERT INTO millrace.event_bodies VALUES (2, '{"User-Agent":"Java-http-client/17.0.15","Content-Type":"application/json"}', '\x28b52ffd24118900007b226964223a202270656e64696e67227d80e5846c');
INSERT INTO millrace.event_identities VALUES ('3e62dcdc-de2d-cdab-9b31-299975a4585d', '2020-01-06 20:26:57.700001+00');
INSERT INTO millrace.event_identities VALUES ('d654ad37-f0f0-335d-bcce-c2ec64fb3ef2', '2020-01-06 20:26:57.775605+00');
INSERT INTO millrace.events OVERRIDING SYSTEM VALUE VALUES (1, '2020-01-06 20:26:57.586662+00', '3e62dcdc-de2d-cdab-9b31-299975a4585d', 19, 'orders', 'forwarded', NULL, 'forwarded');
INSERT INTO millrace.events OVERRIDING SYSTEM VALUE VALUES (2, '2020-01-06 20:26:57.751625+00', 'd654ad37-f0f0-335d-bcce-c2ec64fb3ef2', 17, 'orders', 'pending', NULL, 'pending');
INSERT INTO millrace.feed VALUES ('staff', '2020-01-06 20:26:54.541003+00');
INSERT INTO millrace.feed VALUES ('stock', '2020-01-06 20:26:54.541003+00');
INSERT INTO millrace.forward_attempts OVERRIDING SYSTEM VALUE VALUES (1, 1, 'ledger', '2020-01-06 20:26:57.731357+00', 2, '77d1e13e-558d-4d4d-b619-a8567fbfa0b3', 200, 'HTTP 200');
INSERT INTO millrace.forward_attempts OVERRIDING SYSTEM VALUE VALUES (2, 2, 'ledger', '2020-01-06 20:26:57.785308+00', 1, '29e69cfd-f22f-47a9-ba04-a2b35a9ac09c', 503, 'HTTP 503');
INSERT INTO millrace.forwards VALUES (1, 'ledger', 'forwarded', '579c2980-a7da-4744-aa39-71f50aa7c269', 1, NULL, '2020-01-06 20:26:57.731792+00', '2020-01-06 20:26:57.731792+00', NULL, NULL, 'Infinity', '2020-01-06 20:26:57.586662+00', '', false, true);
INSERT INTO millrace.forwards VALUES (2, 'ledger', 'pending', 'ee09026c-1c11-4a02-9495-9c7b5b6c9431', 0, 'HTTP 503', '2020-01-06 20:26:57.775605+00', '2020-01-06 20:26:58.654603+00', NULL, NULL, 'Infinity', '2020-01-06 20:26:57.751625+00', '', false, false);
INSERT INTO millrace.migration VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"millrace"', NULL, 'millrace', '2020-01-06 20:26:55.387427', 0, true);
INSERT INTO millrace.migration VALUES (1, '0.1', 'ledger', 'SQL', 'V0_1__ledger.sql', -209514958, 'millrace', '2020-01-06 20:26:55.451331', 26, true);
INSERT INTO millrace.migration VALUES (2, '0.2', 'publications', 'SQL', 'V0_2__publications.sql', -455778544, 'millrace', '2020-01-06 20:26:55.490652', 19, true);
INSERT INTO millrace.migration VALUES (3, '1', 'runs', 'SQL', 'V1__runs.sql', 897780164, 'millrace', '2020-01-06 20:26:55.522489', 31, true);
INSERT INTO millrace.migration VALUES (4, '2', 'rejects', 'SQL', 'V2__rejects.sql', -1581725996, 'millrace', '2020-01-06 20:26:55.563333', 7, true);
INSERT INTO millrace.migration VALUES (5, '3', 'destinations', 'SQL', 'V3__destinations.sql', 1317546013, 'millrace', '2020-01-06 20:26:55.582542', 36, true);
INSERT INTO millrace.migration VALUES (6, '4', 'alerts', 'SQL', 'V4__alerts.sql', 239666192, 'millrace', '2020-01-06 20:26:55.627255', 18, true);
INSERT INTO millrace.migration VALUES (7, '5', 'queue', 'SQL', 'V5__queue.sql', -1306972467, 'millrace', '2020-01-06 20:26:55.655465', 17, true);
INSERT INTO millrace.migration VALUES (8, '6', 'events', 'SQL', 'V6__events.sql', -2110402608, 'millrace', '2020-01-06 20:26:55.682775', 56, true);
INSERT INTO millrace.migration VALUES (9, '7', 'setbacks', 'SQL', 'V7__setbacks.sql', 367569868, 'millrace', '2020-01-06 20:26:55.75308', 6, true);
INSERT INTO millrace.migration VALUES (10, '8', 'access', 'SQL', 'V8__access.sql', 1001121358, 'millrace', '2020-01-06 20:26:55.763919', 18, true);
INSERT INTO millrace.migration VALUES (11, '15', 'parts', 'SQL', 'V15__parts.sql', -1032371702, 'millrace', '2020-01-06 20:26:55.793975', 15, true);
INSERT INTO millrace.migration VALUES (12, '20', 'quarantine', 'SQL', 'V20__quarantine.sql', 1330704118, 'millrace', '2020-01-06 20:26:55.813663', 10, true);
INSERT INTO millrace.publication OVERRIDING SYSTEM VALUE VALUES (1, 'stock', 2, '2020-01-06 20:26:57+00', 'millrace_rows.loaded_2_0', NULL, '2020-01-06 20:26:57.38661+00');
INSERT INTO millrace.reject VALUES (1, 16, 1, 'age', 'old', '"old" is not a number. If it stands for no value, list it in format.nulls.', 'Bob,old');
INSERT INTO millrace.reject_origin VALUES (1, 9, 1099511627776, 2, NULL);
INSERT INTO millrace.run VALUES (1, 'staff', '{"name": "staff", "zone": "UTC", "derive": {"sql": null, "merge": null, "split_by": null}, "expect": {"by": null, "rows": {"max": null, "min": null, "change": null}, "derived": {"max": null, "min": null, "change": null}, "finish_within": null}, "filter": null, "format": {"type": "CSV", "nulls": [], "quote": "\"", "header": true, "decimal": null, "trailer": null, "encoding": "UTF-8", "delimiter": null}, "source": {"bucket": "upgrade", "pattern": "staff/*.csv", "complete_when": null}, "columns": [{"as": null, "from": null, "name": "name", "type": "text", "width": null, "format": null, "position": null, "required": false}, {"as": null, "from": null, "name": "age", "type": "integer", "width": null, "format": null, "position": null, "required": false}], "deliver": {"to": "payroll", "key": [], "date": null, "lead": "PT0S", "batch": 500, "removed": null, "only_changes": false, "resend_after": null}, "rejects": "0"}', '{"key": "staff/monday.csv", "etag": "529680ebe1dd168f59c41d9179ce99b6", "size": 24, "bucket": "upgrade", "upload_id": "7532ba80-27bf-4e0d-9ce3-fe30be0762c3", "version_id": null, "modified_at": "2020-01-06T20:26:56Z"}', '2020-01-06 20:26:56+00', '2020-01-06 20:26:56.654216+00', NULL, '2020-01-06 20:26:57.022418+00', NULL, 'HELD', 'LOAD', '1 row was rejected; line 3, age: "old" is not a number. If it stands for no value, list it in format.nulls. (1 of 2, and rejects.max is 0)', NULL, NULL, false, false, NULL, NULL, 0, 1, 1, NULL, '{"read": 2, "failed": 0, "loaded": 1, "derived": 0, "pending": 0, "filtered": 0, "rejected": 1, "delivered": 0, "scheduled": 0, "unchanged": 0, "superseded": 0}', '{"all": [{"name": "load", "status": "HELD", "edition": 0, "workers": 1, "ended_at": "2020-01-06T20:26:57.022418Z", "started_at": "2020-01-06T20:26:56.757945Z", "slices_done": 1, "slices_total": 1}, {"name": "derive", "status": "QUEUED", "edition": 0, "workers": 0, "ended_at": null, "started_at": null, "slices_done": 0, "slices_total": 0}, {"name": "deliver", "status": "QUEUED", "edition": 0, "workers": 0, "ended_at": null, "started_at": null, "slices_done": 0, "slices_total": 0}]}', NULL);
INSERT INTO millrace.run VALUES (2, 'stock', '{"name": "stock", "zone": "UTC", "derive": {"sql": null, "merge": null, "split_by": null}, "expect": {"by": null, "rows": {"max": null, "min": null, "change": null}, "derived": {"max": null, "min": null, "change": null}, "finish_within": null}, "filter": null, "format": {"type": "CSV", "nulls": [], "quote": "\"", "header": true, "decimal": null, "trailer": null, "encoding": "UTF-8", "delimiter": null}, "source": {"bucket": "upgrade", "pattern": "stock/*.csv", "complete_when": null}, "columns": [{"as": null, "from": null, "name": "sku", "type": "text", "width": null, "format": null, "position": null, "required": false}, {"as": null, "from": null, "name": "units", "type": "integer", "width": null, "format": null, "position": null, "required": false}], "deliver": {"to": "shop", "key": ["sku"], "date": null, "lead": "PT0S", "batch": 2, "removed": null, "only_changes": false, "resend_after": null}, "rejects": "0"}', '{"key": "stock/monday.csv", "etag": "b8299d8f438014fc491247a3e58f2600", "size": 34, "bucket": "upgrade", "upload_id": "3339c6ed-a5a6-44ca-8fb1-fd31a3e6bb85", "version_id": null, "modified_at": "2020-01-06T20:26:57Z"}', '2020-01-06 20:26:57+00', '2020-01-06 20:26:57.080696+00', '2020-01-06 20:26:57.400503+00', NULL, NULL, 'RUNNING', 'DELIVER', NULL, NULL, NULL, false, false, NULL, NULL, 0, 2, 1, '2020-01-06 20:26:57.697373+00', '{"read": 6, "failed": 0, "loaded": 6, "derived": 6, "pending": 4, "filtered": 0, "rejected": 0, "delivered": 2, "scheduled": 0, "unchanged": 0, "superseded": 0}', '{"all": [{"name": "load", "status": "COMPLETED", "edition": 0, "workers": 1, "ended_at": "2020-01-06T20:26:57.140423Z", "started_at": "2020-01-06T20:26:57.096441Z", "slices_done": 1, "slices_total": 1}, {"name": "derive", "status": "COMPLETED", "edition": 0, "workers": 1, "ended_at": "2020-01-06T20:26:57.400503Z", "started_at": "2020-01-06T20:26:57.147873Z", "slices_done": 1, "slices_total": 1}, {"name": "deliver", "status": "RUNNING", "edition": 0, "workers": 1, "ended_at": null, "started_at": "2020-01-06T20:26:57.410581Z", "slices_done": 1, "slices_total": 3}]}', NULL);
INSERT INTO millrace.shift VALUES (2, 'c5836e3e-229a-4962-8bf2-8145398d5075', 'millrace c5836e3e-229a-4962-8bf2-8145398d5075', 1, '2020-01-06 20:27:12.52207+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (1, 1, 'LOAD', 0, 'PLAN', 0, 'DONE', '{}', 'true', NULL, '2020-01-06 20:27:11.782786+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:56.798189+00', '2020-01-06 20:26:56.825403+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (2, 1, 'LOAD', 0, 'WORK', 0, 'DONE', '{"kind": "WHOLE", "parts": [{"number": 0, "object": {"key": "staff/monday.csv", "etag": "529680ebe1dd168f59c41d9179ce99b6", "size": 24, "bucket": "upgrade", "upload_id": "7532ba80-27bf-4e0d-9ce3-fe30be0762c3", "version_id": null, "modified_at": "2020-01-06T20:26:56Z"}}], "piece": null, "table": {"name": "millrace_rows.loaded_1_0", "direct": true}}', '{"reads": [{"part": 0, "layout": {"start": 9, "fields": 2, "spaced": false, "sources": [0, 1], "delimiter": ",", "first_line": 2}, "report": {"end": 24, "flaw": null, "read": 2, "clues": [], "lines": 2, "range": {"to": 9223372036854775807, "from": 9, "start": 9}, "start": 9, "trailer": null, "rejected": 1}}], "loaded": 1, "filtered": 0, "given_up": 0, "rejected": 1}', NULL, '2020-01-06 20:27:11.856941+00', NULL, 1, 0, 'localhost-28124', 1, '2020-01-06 20:26:56.872189+00', '2020-01-06 20:26:56.967217+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (3, 1, 'LOAD', 0, 'CONCLUDE', 0, 'DONE', '{}', '{"reason": "1 row was rejected; line 3, age: \"old\" is not a number. If it stands for no value, list it in format.nulls. (1 of 2, and rejects.max is 0)", "status": "HELD", "due_again_at": null}', NULL, '2020-01-06 20:27:11.982579+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:56.986244+00', '2020-01-06 20:26:57.010409+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (4, 2, 'LOAD', 0, 'PLAN', 0, 'DONE', '{}', 'true', NULL, '2020-01-06 20:27:12.1002+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:57.101981+00', '2020-01-06 20:26:57.1061+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (5, 2, 'LOAD', 0, 'WORK', 0, 'DONE', '{"kind": "WHOLE", "parts": [{"number": 0, "object": {"key": "stock/monday.csv", "etag": "b8299d8f438014fc491247a3e58f2600", "size": 34, "bucket": "upgrade", "upload_id": "3339c6ed-a5a6-44ca-8fb1-fd31a3e6bb85", "version_id": null, "modified_at": "2020-01-06T20:26:57Z"}}], "piece": null, "table": {"name": "millrace_rows.loaded_2_0", "direct": true}}', '{"reads": [{"part": 0, "layout": {"start": 10, "fields": 2, "spaced": false, "sources": [0, 1], "delimiter": ",", "first_line": 2}, "report": {"end": 34, "flaw": null, "read": 6, "clues": [], "lines": 6, "range": {"to": 9223372036854775807, "from": 10, "start": 10}, "start": 10, "trailer": null, "rejected": 0}}], "loaded": 6, "filtered": 0, "given_up": 0, "rejected": 0}', NULL, '2020-01-06 20:27:12.11067+00', NULL, 1, 0, 'localhost-28124', 1, '2020-01-06 20:26:57.113029+00', '2020-01-06 20:26:57.123911+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (6, 2, 'LOAD', 0, 'CONCLUDE', 0, 'DONE', '{}', '{"reason": null, "status": "COMPLETED", "due_again_at": null}', NULL, '2020-01-06 20:27:12.12994+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:57.131382+00', '2020-01-06 20:26:57.13407+00');
INSERT INTO millrace_rows.loaded_1_0 VALUES ('Ada', 36, 9);
INSERT INTO millrace_rows.loaded_2_0 VALUES ('A', 1, 10);
INSERT INTO millrace_rows.loaded_2_0 VALUES ('B', 2, 14);
INSERT INTO millrace_rows.loaded_2_0 VALUES ('C', 3, 18);
INSERT INTO millrace_rows.loaded_2_0 VALUES ('D', 4, 22);
INSERT INTO millrace_rows.loaded_2_0 VALUES ('E', 5, 26);
INSERT INTO millrace_rows.loaded_2_0 VALUES ('F', 6, 30);
SELECT pg_catalog.setval('millrace.alerts_id_seq', 1, false);
SELECT pg_catalog.setval('millrace.announcements_id_seq', 1, false);
SELECT pg_catalog.setval('millrace.audit_entry_id_seq', 2, true);
SELECT pg_catalog.setval('millrace.dead_letters_id_seq', 1, false);
SELECT pg_catalog.setval('millrace.events_id_seq', 2, true);
SELECT pg_catalog.setval('millrace.forward_attempts_id_seq', 2, true);
SELECT pg_catalog.setval('millrace.publication_id_seq', 1, true);
SELECT pg_catalog.setval('millrace.quarantine_id_seq', 1, false);
SELECT pg_catalog.setval('millrace.run_id_seq', 2, true);
SELECT pg_catalog.setval('millrace.slice_id_seq', 6, true);
ALTER TABLE ONLY millrace.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.announcements
    ADD CONSTRAINT announcements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.arrival
    ADD CONSTRAINT arrival_pkey PRIMARY KEY (feed, bucket, key, version);
ALTER TABLE ONLY millrace.audit_entry
    ADD CONSTRAINT audit_entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.chore
    ADD CONSTRAINT chore_pkey PRIMARY KEY (task_name, task_instance);
ALTER TABLE ONLY millrace.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.dead_letters
    ADD CONSTRAINT dead_letters_queue_message_id_part_key UNIQUE (queue, message_id, part);
ALTER TABLE ONLY millrace.destination_failures
    ADD CONSTRAINT destination_failures_pkey PRIMARY KEY (destination, request);
ALTER TABLE ONLY millrace.destination_slots
    ADD CONSTRAINT destination_slots_pkey PRIMARY KEY (destination, node);
ALTER TABLE ONLY millrace.destination_timetables
    ADD CONSTRAINT destination_timetables_pkey PRIMARY KEY (destination);
ALTER TABLE ONLY millrace.destinations
    ADD CONSTRAINT destinations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY millrace.event_bodies
    ADD CONSTRAINT event_bodies_pkey PRIMARY KEY (event);
ALTER TABLE ONLY millrace.event_identities
    ADD CONSTRAINT event_identities_pkey PRIMARY KEY (identity);
ALTER TABLE ONLY millrace.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (name);
ALTER TABLE ONLY millrace.folder
    ADD CONSTRAINT folder_pkey PRIMARY KEY (feed, bucket, folder);
ALTER TABLE ONLY millrace.folder
    ADD CONSTRAINT folder_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY millrace.forward_attempts
    ADD CONSTRAINT forward_attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.forwards
    ADD CONSTRAINT forwards_pkey PRIMARY KEY (event, destination);
ALTER TABLE ONLY millrace.migration
    ADD CONSTRAINT migration_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY millrace.part
    ADD CONSTRAINT part_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY millrace.part
    ADD CONSTRAINT part_run_id_key_key UNIQUE (run_id, key);
ALTER TABLE ONLY millrace.publication
    ADD CONSTRAINT publication_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.quarantine
    ADD CONSTRAINT quarantine_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.quarantine
    ADD CONSTRAINT quarantine_request_id_key UNIQUE (request_id);
ALTER TABLE ONLY millrace.reject_origin
    ADD CONSTRAINT reject_origin_pkey PRIMARY KEY (run_id, to_position);
ALTER TABLE ONLY millrace.reject
    ADD CONSTRAINT reject_pkey PRIMARY KEY (run_id, "position");
ALTER TABLE ONLY millrace.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.session
    ADD CONSTRAINT session_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.shift
    ADD CONSTRAINT shift_pkey PRIMARY KEY (run_id, node_id);
ALTER TABLE ONLY millrace.slice
    ADD CONSTRAINT slice_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX alerts_kind_subject_idx ON millrace.alerts USING btree (kind, subject) WHERE (cleared_at IS NULL);
CREATE INDEX announcements_destination_id_idx ON millrace.announcements USING btree (destination, id);
CREATE INDEX audit_entry_who_id_idx ON millrace.audit_entry USING btree (who, id);
CREATE INDEX destination_failures_destination_failed_at_idx ON millrace.destination_failures USING btree (destination, failed_at);
CREATE INDEX destination_failures_destination_idx ON millrace.destination_failures USING btree (destination) WHERE (failing_since IS NOT NULL);
CREATE INDEX event_identities_by_time ON millrace.event_identities USING brin (seen_at);
CREATE INDEX events_by_event_id ON millrace.events USING btree (event_id) WHERE (event_id IS NOT NULL);
CREATE INDEX events_by_hook ON millrace.events USING btree (hook, received_at, id);
CREATE INDEX events_by_status ON millrace.events USING btree (status, received_at, id);
CREATE INDEX events_by_time ON millrace.events USING btree (received_at, id);
CREATE INDEX events_by_type ON millrace.events USING btree (type, received_at, id) WHERE (type IS NOT NULL);
CREATE INDEX forward_attempts_by_event ON millrace.forward_attempts USING btree (event);
CREATE INDEX forwards_due ON millrace.forwards USING btree (destination, due_at, received_at) WHERE (status = 'pending'::text);
CREATE INDEX forwards_failed ON millrace.forwards USING btree (event) WHERE (status = 'failed'::text);
CREATE INDEX forwards_in_line ON millrace.forwards USING btree (destination, entity, happened, received_at, event) WHERE ((status = 'pending'::text) AND (entity IS NOT NULL));
CREATE INDEX forwards_leased ON millrace.forwards USING btree (destination, entity) WHERE ((lease IS NOT NULL) AND (entity IS NOT NULL));
CREATE INDEX forwards_taken ON millrace.forwards USING btree (destination, entity, type, happened) WHERE (taken AND (entity IS NOT NULL));
CREATE INDEX migration_s_idx ON millrace.migration USING btree (success);
CREATE INDEX publication_feed_id_idx ON millrace.publication USING btree (feed, id);
CREATE INDEX quarantine_hook_id_size_idx ON millrace.quarantine USING btree (hook, id) INCLUDE (size);
CREATE INDEX run_feed_arrived_at_idx ON millrace.run USING btree (feed, arrived_at);
CREATE INDEX run_feed_id_idx ON millrace.run USING btree (feed, id);
CREATE INDEX run_feed_modified_at_id_idx ON millrace.run USING btree (feed, modified_at, id);
CREATE INDEX run_status_id_idx ON millrace.run USING btree (status, id);
CREATE INDEX run_wake_at_idx ON millrace.run USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX setback_slice_idx ON millrace.setback USING btree (slice);
CREATE UNIQUE INDEX slice_run_id_step_edition_phase_rank_idx ON millrace.slice USING btree (run_id, step, edition, phase, rank) WHERE (phase <> 'WORK'::text);
CREATE INDEX slice_run_id_step_edition_phase_state_rank_id_idx ON millrace.slice USING btree (run_id, step, edition, phase, state, rank, id);
CREATE TRIGGER keep_setback AFTER UPDATE ON millrace.slice FOR EACH ROW WHEN (((old.token IS NOT NULL) AND ((new.token <> old.token) OR (new.failures > old.failures)))) EXECUTE FUNCTION millrace.keep_setback();
ALTER TABLE ONLY millrace.announcements
    ADD CONSTRAINT announcements_alert_id_fkey FOREIGN KEY (alert_id) REFERENCES millrace.alerts(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.folder
    ADD CONSTRAINT folder_run_id_fkey FOREIGN KEY (run_id) REFERENCES millrace.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.forward_attempts
    ADD CONSTRAINT forward_attempts_event_fkey FOREIGN KEY (event) REFERENCES millrace.events(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.forwards
    ADD CONSTRAINT forwards_event_fkey FOREIGN KEY (event) REFERENCES millrace.events(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.part
    ADD CONSTRAINT part_run_id_fkey FOREIGN KEY (run_id) REFERENCES millrace.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.reject_origin
    ADD CONSTRAINT reject_origin_run_id_fkey FOREIGN KEY (run_id) REFERENCES millrace.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.setback
    ADD CONSTRAINT setback_slice_fkey FOREIGN KEY (slice) REFERENCES millrace.slice(id) ON DELETE CASCADE;
ALTER TABLE ONLY millrace.shift
    ADD CONSTRAINT shift_run_id_fkey FOREIGN KEY (run_id) REFERENCES millrace.run(id) ON DELETE CASCADE;
