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
CREATE SCHEMA millrace;
CREATE SCHEMA millrace_rows;
CREATE SCHEMA results;
CREATE TYPE millrace_rows.shape_1 AS (
	sku text,
	units integer
);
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
CREATE FUNCTION millrace.members(row_ids int8multirange) RETURNS SETOF bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    BEGIN ATOMIC
 SELECT member.member
    FROM unnest(members.row_ids) span(span),
     LATERAL generate_series(lower(span.span), (upper(span.span) - 1)) member(member);
END;
CREATE FUNCTION millrace.ranges(members bigint[]) RETURNS int8multirange
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (SELECT COALESCE(range_agg(int8range(member.member, (member.member + 1))), '{}'::int8multirange) AS "coalesce" FROM unnest(ranges.members) member(member));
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
CREATE FUNCTION millrace.size(row_ids int8multirange) RETURNS integer
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
begin
    if row_ids = multirange(range_merge(row_ids)) then
        return coalesce(upper(row_ids) - lower(row_ids), 0);
    end if;
    return (select sum(upper(span) - lower(span)) from unnest(row_ids) as span);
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
CREATE TABLE millrace_rows.derived_2_0 (
    _row bigint,
    sku text,
    units integer
)
WITH (autovacuum_vacuum_insert_threshold='-1', toast.autovacuum_vacuum_insert_threshold='-1');
CREATE VIEW millrace_rows.version_1 AS
 SELECT derived_2_0.sku,
    derived_2_0.units
   FROM millrace_rows.derived_2_0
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
CREATE TABLE millrace.baseline (
    hash bigint NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    scope integer NOT NULL,
    day integer NOT NULL,
    doubts integer DEFAULT 0 NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');
CREATE TABLE millrace.baseline_scope (
    id integer NOT NULL,
    feed text NOT NULL,
    about text NOT NULL
);
ALTER TABLE millrace.baseline_scope ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.baseline_scope_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.delivery (
    run_id bigint NOT NULL,
    feed text NOT NULL,
    modified_at timestamp with time zone NOT NULL,
    relation text NOT NULL,
    definition jsonb NOT NULL,
    place bigint NOT NULL,
    spared bigint DEFAULT 0 NOT NULL,
    keys_differ boolean NOT NULL
);
ALTER TABLE millrace.delivery ALTER COLUMN place ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.delivery_place_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.listed (
    listing integer NOT NULL,
    attempts integer,
    key text NOT NULL COLLATE pg_catalog."C",
    last jsonb NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE millrace.listing (
    id integer NOT NULL,
    feed text NOT NULL,
    key text[] NOT NULL,
    spelling text NOT NULL,
    speller bigint NOT NULL,
    last_run bigint NOT NULL
);
ALTER TABLE millrace.listing ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.listing_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.merged (
    relation text NOT NULL,
    run_id bigint NOT NULL,
    key text[] NOT NULL
);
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
ALTER TABLE millrace.publication ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.publication_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE millrace.request (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    day integer NOT NULL,
    state text DEFAULT 'OPEN'::text NOT NULL,
    row_ids int8multirange NOT NULL,
    parcels bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    overtaken int8multirange DEFAULT '{}'::int8multirange NOT NULL,
    size integer GENERATED ALWAYS AS (millrace.size(row_ids)) STORED NOT NULL,
    wanted integer GENERATED ALWAYS AS (millrace.size((row_ids - overtaken))) STORED NOT NULL,
    seed uuid DEFAULT gen_random_uuid() NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    removal boolean DEFAULT false NOT NULL,
    probe boolean DEFAULT false NOT NULL,
    forced boolean DEFAULT false NOT NULL,
    idempotency_key text,
    sent_at timestamp with time zone,
    status integer,
    answer text
)
WITH (fillfactor='70');
ALTER TABLE ONLY millrace.request ALTER COLUMN row_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY millrace.request ALTER COLUMN overtaken SET STORAGE EXTERNAL;
ALTER TABLE millrace.request ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace.request_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
CREATE TABLE millrace_rows.derived_2_0_parcels (
    id bigint NOT NULL,
    removal boolean NOT NULL,
    day integer NOT NULL,
    url jsonb NOT NULL,
    remainder boolean NOT NULL,
    row_ids int8multirange NOT NULL,
    size integer NOT NULL,
    bytes integer NOT NULL,
    content bytea NOT NULL
)
WITH (autovacuum_vacuum_insert_threshold='-1', toast_tuple_target='8160', toast.autovacuum_vacuum_insert_threshold='-1');
ALTER TABLE ONLY millrace_rows.derived_2_0_parcels ALTER COLUMN row_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY millrace_rows.derived_2_0_parcels ALTER COLUMN content SET STORAGE EXTERNAL;
ALTER TABLE millrace_rows.derived_2_0_parcels ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME millrace_rows.derived_2_0_parcels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW results.stock AS
 SELECT rows_1.sku,
    rows_1.units
   FROM millrace_rows.rows_1() rows_1(sku, units);
INSERT INTO millrace.delivery OVERRIDING SYSTEM VALUE VALUES (2, 'stock', '2020-01-06 20:26:57+00', 'millrace_rows.derived_2_0', '{"name": "stock", "zone": "UTC", "derive": {"sql": null, "merge": null, "split_by": null}, "expect": {"by": null, "rows": {"max": null, "min": null, "change": null}, "derived": {"max": null, "min": null, "change": null}, "finish_within": null}, "filter": null, "format": {"type": "CSV", "nulls": [], "quote": "\"", "header": true, "decimal": null, "trailer": null, "encoding": "UTF-8", "delimiter": null}, "source": {"bucket": "upgrade", "pattern": "stock/*.csv", "complete_when": null}, "columns": [{"as": null, "from": null, "name": "sku", "type": "text", "width": null, "format": null, "position": null, "required": false}, {"as": null, "from": null, "name": "units", "type": "integer", "width": null, "format": null, "position": null, "required": false}], "deliver": {"to": "shop", "key": ["sku"], "date": null, "lead": "PT0S", "batch": 2, "removed": null, "only_changes": false, "resend_after": null}, "rejects": "0"}', 1, 0, true);
INSERT INTO millrace.migration VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"millrace"', NULL, 'millrace', '2020-01-06 20:26:55.392437', 0, true);
INSERT INTO millrace.migration VALUES (1, '0.1', 'ledger', 'SQL', 'V0_1__ledger.sql', -209514958, 'millrace', '2020-01-06 20:26:55.45426', 23, true);
INSERT INTO millrace.migration VALUES (2, '0.2', 'publications', 'SQL', 'V0_2__publications.sql', -455778544, 'millrace', '2020-01-06 20:26:55.492439', 17, true);
INSERT INTO millrace.migration VALUES (3, '1', 'requests', 'SQL', 'V1__requests.sql', 1654042110, 'millrace', '2020-01-06 20:26:55.526226', 31, true);
INSERT INTO millrace.migration VALUES (4, '7', 'setbacks', 'SQL', 'V7__setbacks.sql', 367569868, 'millrace', '2020-01-06 20:26:55.577116', 12, true);
INSERT INTO millrace.migration VALUES (5, '15', 'deltas', 'SQL', 'V15__deltas.sql', 441221201, 'millrace', '2020-01-06 20:26:55.602512', 14, true);
INSERT INTO millrace.publication OVERRIDING SYSTEM VALUE VALUES (1, 'stock', 2, '2020-01-06 20:26:57+00', 'millrace_rows.derived_2_0', NULL, '2020-01-06 20:26:57.281829+00');
INSERT INTO millrace.request OVERRIDING SYSTEM VALUE VALUES (2, 2, -2147483647, 'OPEN', '{[3,5)}', '{2}', '{}', DEFAULT, DEFAULT, 'db53eeb8-5bb8-4ceb-ba16-68ae4e3952bc', 0, false, false, false, NULL, NULL, NULL, NULL);
INSERT INTO millrace.request OVERRIDING SYSTEM VALUE VALUES (3, 2, -2147483647, 'OPEN', '{[5,7)}', '{3}', '{}', DEFAULT, DEFAULT, '5a0d57aa-b48b-48f8-8720-e771c94509b6', 0, false, false, false, NULL, NULL, NULL, NULL);
INSERT INTO millrace.request OVERRIDING SYSTEM VALUE VALUES (1, 2, -2147483647, 'DELIVERED', '{[1,3)}', '{1}', '{}', DEFAULT, DEFAULT, '11497e27-4dba-4623-9a21-826881acf6b1', 0, false, false, false, '34c12b8b-54a1-4280-b5cb-7eadeb3a77f4', '2020-01-06 20:26:57.529437+00', 200, 'HTTP 200');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (1, 2, 'DERIVE', 0, 'PLAN', 0, 'DONE', '{}', 'true', NULL, '2020-01-06 20:27:12.152859+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:57.157461+00', '2020-01-06 20:26:57.185278+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (2, 2, 'DERIVE', 0, 'WORK', 0, 'DONE', '{"query": "with loaded as not materialized (select \"sku\", \"units\" from millrace_rows.loaded_2_0 where true) select c0, c1 from (\nselect * from loaded\n) as derived (c0, c1)", "whole": true, "ordinal": 0}', '{"rows": 6}', NULL, '2020-01-06 20:27:12.194946+00', NULL, 1, 0, 'localhost-28124', 1, '2020-01-06 20:26:57.197381+00', '2020-01-06 20:26:57.255019+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (3, 2, 'DERIVE', 0, 'CONCLUDE', 1, 'DONE', '{}', '{"reason": null, "status": "COMPLETED", "due_again_at": null}', NULL, '2020-01-06 20:27:12.280388+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:57.282253+00', '2020-01-06 20:26:57.383472+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (7, 2, 'DELIVER', 0, 'WORK', -2147483647, 'OPEN', '{"request": 3}', NULL, NULL, '-infinity', NULL, 0, 0, NULL, NULL, NULL, NULL);
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (4, 2, 'DELIVER', 0, 'PLAN', 0, 'DONE', '{}', 'true', NULL, '2020-01-06 20:27:12.415061+00', NULL, 1, 0, 'localhost-28124', NULL, '2020-01-06 20:26:57.416924+00', '2020-01-06 20:26:57.433714+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (5, 2, 'DELIVER', 0, 'WORK', -2147483647, 'DONE', '{"request": 1}', 'true', NULL, '2020-01-06 20:27:12.443296+00', NULL, 1, 0, 'localhost-28124', 1, '2020-01-06 20:26:57.445197+00', '2020-01-06 20:26:57.523035+00');
INSERT INTO millrace.slice OVERRIDING SYSTEM VALUE VALUES (6, 2, 'DELIVER', 0, 'WORK', -2147483647, 'OPEN', '{"request": 2}', NULL, NULL, '2020-01-06 20:27:12.5315+00', '83a9f3ff-fb21-40db-8f4c-aafcdfa48ed7', 1, 0, 'localhost-28124', 1, '2020-01-06 20:26:57.5315+00', NULL);
INSERT INTO millrace_rows.derived_2_0 VALUES (1, 'A', 1);
INSERT INTO millrace_rows.derived_2_0 VALUES (2, 'B', 2);
INSERT INTO millrace_rows.derived_2_0 VALUES (3, 'C', 3);
INSERT INTO millrace_rows.derived_2_0 VALUES (4, 'D', 4);
INSERT INTO millrace_rows.derived_2_0 VALUES (5, 'E', 5);
INSERT INTO millrace_rows.derived_2_0 VALUES (6, 'F', 6);
INSERT INTO millrace_rows.derived_2_0_parcels OVERRIDING SYSTEM VALUE VALUES (1, false, -2147483647, '{}', false, '{[1,3)}', 2, 48, '\x28b52ffd202d6901000000000f22736b75223a0a2241220a2242220a0000000e2c22756e697473223a0a310a320a0000000000000000');
INSERT INTO millrace_rows.derived_2_0_parcels OVERRIDING SYSTEM VALUE VALUES (2, false, -2147483647, '{}', false, '{[3,5)}', 2, 48, '\x28b52ffd202d6901000000000f22736b75223a0a2243220a2244220a0000000e2c22756e697473223a0a330a340a0000000000000000');
INSERT INTO millrace_rows.derived_2_0_parcels OVERRIDING SYSTEM VALUE VALUES (3, false, -2147483647, '{}', false, '{[5,7)}', 2, 48, '\x28b52ffd202d6901000000000f22736b75223a0a2245220a2246220a0000000e2c22756e697473223a0a350a360a0000000000000000');
SELECT pg_catalog.setval('millrace.baseline_scope_id_seq', 1, false);
SELECT pg_catalog.setval('millrace.delivery_place_seq', 1, true);
SELECT pg_catalog.setval('millrace.listing_id_seq', 1, false);
SELECT pg_catalog.setval('millrace.publication_id_seq', 1, true);
SELECT pg_catalog.setval('millrace.request_id_seq', 3, true);
SELECT pg_catalog.setval('millrace.slice_id_seq', 7, true);
SELECT pg_catalog.setval('millrace_rows.derived_2_0_parcels_id_seq', 3, true);
ALTER TABLE ONLY millrace.baseline
    ADD CONSTRAINT baseline_pkey PRIMARY KEY (scope, key);
ALTER TABLE ONLY millrace.baseline_scope
    ADD CONSTRAINT baseline_scope_id_key UNIQUE (id);
ALTER TABLE ONLY millrace.baseline_scope
    ADD CONSTRAINT baseline_scope_pkey PRIMARY KEY (feed);
ALTER TABLE ONLY millrace.delivery
    ADD CONSTRAINT delivery_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY millrace.listed
    ADD CONSTRAINT listed_pkey PRIMARY KEY (listing, key);
ALTER TABLE ONLY millrace.listing
    ADD CONSTRAINT listing_id_key UNIQUE (id);
ALTER TABLE ONLY millrace.listing
    ADD CONSTRAINT listing_pkey PRIMARY KEY (feed, key);
ALTER TABLE ONLY millrace.merged
    ADD CONSTRAINT merged_pkey PRIMARY KEY (relation);
ALTER TABLE ONLY millrace.migration
    ADD CONSTRAINT migration_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY millrace.publication
    ADD CONSTRAINT publication_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.request
    ADD CONSTRAINT request_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace.slice
    ADD CONSTRAINT slice_pkey PRIMARY KEY (id);
ALTER TABLE ONLY millrace_rows.derived_2_0_parcels
    ADD CONSTRAINT derived_2_0_parcels_pkey PRIMARY KEY (id);
CREATE INDEX delivery_feed_modified_at_run_id_idx ON millrace.delivery USING btree (feed, modified_at, run_id);
CREATE INDEX migration_s_idx ON millrace.migration USING btree (success);
CREATE INDEX publication_feed_id_idx ON millrace.publication USING btree (feed, id);
CREATE INDEX request_run_id_day_idx ON millrace.request USING btree (run_id, day) WHERE probe;
CREATE INDEX request_run_id_day_state_idx ON millrace.request USING btree (run_id, day, state);
CREATE INDEX setback_slice_idx ON millrace.setback USING btree (slice);
CREATE UNIQUE INDEX slice_run_id_step_edition_phase_rank_idx ON millrace.slice USING btree (run_id, step, edition, phase, rank) WHERE (phase <> 'WORK'::text);
CREATE INDEX slice_run_id_step_edition_phase_state_rank_id_idx ON millrace.slice USING btree (run_id, step, edition, phase, state, rank, id);
CREATE TRIGGER keep_setback AFTER UPDATE ON millrace.slice FOR EACH ROW WHEN (((old.token IS NOT NULL) AND ((new.token <> old.token) OR (new.failures > old.failures)))) EXECUTE FUNCTION millrace.keep_setback();
ALTER TABLE ONLY millrace.setback
    ADD CONSTRAINT setback_slice_fkey FOREIGN KEY (slice) REFERENCES millrace.slice(id) ON DELETE CASCADE;
