package org.millrace.deliver;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;
import org.millrace.config.Deliver;
import org.millrace.config.Feed;
import org.millrace.config.Json;
import org.millrace.run.DerivedTable;
import org.millrace.run.Field;
import org.millrace.run.Joins;

/** What a destination last accepted for each key of a feed with {@code only_changes}: a hash, and the row's day. */
final class Baseline implements Register {
    private final int scope;
    private final @Nullable Duration resendAfter;
    private final Clock clock;

    /** The key and hash of each row of the request {@code :request}. */
    private final String rows;

    private Baseline(int scope, DerivedTable table, Deliver deliver, Clock clock) {
        this.scope = scope;
        this.resendAfter = deliver.resendAfter();
        this.clock = clock;
        List<String> compared = table.fields().stream()
                .map(Field::name)
                .filter(name -> !name.equals(deliver.date()))
                .toList();

        this.rows = """
                (select _row, hash, %s as key
                 from (select d._row, %s as key, hashtextextended(%s, 0) as hash from %s where %s offset 0) as spelled) as due
                """.formatted(
                        DerivedTable.storable("key"),
                        table.asText(deliver.key()),
                        table.asText(compared),
                        table.from(),
                        Requests.ITS_ROWS);
    }

    /** Forgets baselines that would mislead: those of another destination, key or date, or that sending without them outdates. */
    static Optional<Baseline> open(Handle transaction, Feed feed, DerivedTable table, Clock clock) {
        Deliver deliver = requireNonNull(feed.deliver());
        String about =
                deliver.onlyChanges() ? Json.write(Arrays.asList(deliver.to(), deliver.key(), deliver.date())) : "";
        transaction.execute("""
                with outdated as (delete from millrace.baseline_scope where feed = ? and about <> ? returning id)
                delete from millrace.baseline where scope = (select id from outdated)
                """, feed.name(), about);
        if (!deliver.onlyChanges()) {
            return Optional.empty();
        }
        int scope = transaction.select("""
                        insert into millrace.baseline_scope (feed, about) values (?, ?)
                        on conflict (feed) do update set about = excluded.about returning id
                        """, feed.name(), about).mapTo(int.class).one();
        return Optional.of(new Baseline(scope, table, deliver, clock));
    }

    /** Only a row that is sent gets listed, so one that a new listing lacks must go once more, changed or not. */
    static void doubtUnlisted(Handle transaction, Feed feed, Listing listing) {
        Joins.byHashing(transaction, () -> transaction.execute("""
                update millrace.baseline set doubts = doubts + 1
                where scope = (select id from millrace.baseline_scope where feed = ?)
                  and not exists (%s and listed.key = baseline.key)
                """.formatted(listing.all()), feed.name()));
    }

    /** Takes out of a request the rows that a later date has superseded, and those that have not changed. */
    @Override
    public void sift(Handle results, Batch batch) {
        record Known(long row, boolean late) {}
        // An unchanged row stands for its date as a sent one does: no earlier date may follow it. A row
        // without a date is always due, and so never late.
        List<Known> known = about(batch, results.createQuery("""
                        with known as (
                            select _row, key, last.day, :dated and last.day > :day as late
                            from %s, lateral (select hash, day, doubts, accepted_at from millrace.baseline
                                              where scope = :scope and baseline.key = due.key offset 0) as last
                            where (:dated and last.day > :day)
                               or (last.hash = due.hash and doubts = 0 and accepted_at > :stale and not :forced)),
                        moved as (
                            update millrace.baseline set day = :day
                            where scope = :scope and key = any (array(select key from known where day < :day)))
                        select _row, late from known order by _row
                        """.formatted(rows)))
                .bind("dated", batch.day() != DerivedTable.NO_DAY)
                .bind("forced", batch.forced())
                .bind(
                        "stale",
                        resendAfter == null ? Instant.EPOCH : clock.instant().minus(resendAfter))
                .map((row, context) -> new Known(row.getLong(1), row.getBoolean(2)))
                .list();
        for (boolean late : List.of(true, false)) {
            List<Long> ids = known.stream()
                    .filter(it -> it.late() == late)
                    .map(Known::row)
                    .toList();
            Requests.carve(results, batch.id(), ids, late ? RowState.SUPERSEDED : RowState.UNCHANGED, null);
        }
    }

    @Override
    public void doubt(Handle results, Batch batch) {
        changeDoubts(results, batch, 1, List.of());
    }

    @Override
    public void reassure(Handle results, Batch batch, List<Long> only) {
        changeDoubts(results, batch, -1, only);
    }

    /** Has the next row for each of these keys count as changed, whatever it holds. */
    void forget(Handle results, Batch batch) {
        about(
                        batch,
                        results.createUpdate(
                                "delete from millrace.baseline where scope = :scope and key = any (array(select key from %s))"
                                        .formatted(rows)))
                .execute();
    }

    @Override
    public void accept(Handle results, Batch batch) {
        about(batch, results.createUpdate("""
                        insert into millrace.baseline (scope, key, hash, day, accepted_at)
                        select distinct on (key) :scope, key, hash, :day, :now from %s order by key, _row desc
                        on conflict (scope, key) do update
                        set hash = excluded.hash, day = greatest(baseline.day, excluded.day),
                            accepted_at = excluded.accepted_at, doubts = 0
                        """.formatted(rows)))
                .bind("now", clock.instant())
                .execute();
    }

    private void changeDoubts(Handle results, Batch batch, int change, List<Long> only) {
        about(batch, results.createUpdate("""
                        update millrace.baseline set doubts = greatest(0, doubts + :change)
                        where scope = :scope
                          and key = any (array(select key from %s where cardinality(:only) = 0 or _row = any (:only)))
                        """.formatted(rows)))
                .bind("change", change)
                .bindArray("only", Long.class, only)
                .execute();
    }

    private <S extends SqlStatement<S>> S about(Batch batch, S statement) {
        return statement.bind("scope", scope).bind("request", batch.id()).bind("day", batch.day());
    }
}
