package org.millrace.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.millrace.config.Configuration;
import org.millrace.config.Deliver;
import org.millrace.config.Destination;
import org.millrace.config.Feed;
import org.millrace.config.Merge;
import org.millrace.deliver.Rehearsal;
import org.millrace.derive.DeriveQuery;
import org.millrace.derive.Merger;
import org.millrace.derive.SampleChecks;
import org.millrace.format.UnusableFile;
import org.millrace.load.Trial;
import org.millrace.run.Aside;
import org.millrace.run.Counts;
import org.millrace.run.DerivedTable;
import org.millrace.run.RunFailure;
import org.millrace.storage.Databases;
import org.millrace.storage.Sql;

/** Makes one {@link Preview}. It works in transactions that it rolls back. */
final class Previewer {
    private static final String LOADED = "pg_temp.loaded_rows";
    private static final int ROWS = 1000;
    private static final int BENEFIT_OF_THE_DOUBT = 10;

    private final Databases databases;
    private final Configuration configuration;
    private final Feed feed;
    private final String key;

    private List<JsonNode> rows = List.of();
    private List<RejectView> rejects = List.of();
    private List<JsonNode> derived = List.of();
    private List<Rehearsal.Shown> requests = List.of();
    private Counts.@Nullable Merged merged;
    private List<JsonNode> deleted = List.of();
    private Preview.@Nullable Removed removals;
    private boolean whole;
    private @Nullable String problem;

    Previewer(Databases databases, Configuration configuration, Feed feed, String key) {
        this.databases = databases;
        this.configuration = configuration;
        this.feed = feed;
        this.key = key;
    }

    Preview of(InputStream file) throws IOException {
        try {
            rolledBack(databases.staging(), staging -> load(staging, file));
        } catch (UnusableFile e) {
            problem = e.flaw().toString();
        } catch (RunFailure e) {
            problem = e.getMessage();
        }
        return new Preview(
                rows,
                rejects,
                derived,
                requests,
                merged,
                deleted,
                removals,
                feed.source().markerFor(key),
                whole,
                problem);
    }

    private void load(Handle staging, InputStream file) throws IOException {
        Trial trial = Trial.load(staging, feed, LOADED, key, file, ROWS);
        whole = trial.whole();
        problem = tooManyRejects(trial);
        rejects = trial.rejects().stream().map(RejectView::of).toList();
        rows = new Rehearsal(staging, derive(staging, feed.loadingOnly(feed.columns()), "typed")).rows();
        SampleChecks checks = new SampleChecks(staging, feed);
        checks.standInForTheFeed(LOADED);
        DerivedTable sample = derive(staging, feed, "derived");
        long derivedRows = sample.count(staging);
        boolean wholeRun = whole && feed.source().completeWhen() == null && derivedRows < ROWS;
        if (wholeRun) {
            note(checks.unmetExpectation(trial.counts().withDerived(derivedRows, false)));
        }
        note(checks.duplicates(sample));
        if (feed.derive().merge() == null && feed.removed() == null) {
            show(new Rehearsal(staging, sample));
            return;
        }
        rolledBack(databases.results(), results -> {
            DeriveQuery.copySample(staging, sample, results);
            compare(results, sample, wholeRun && rejects.isEmpty());
        });
    }

    /** Holds the sample against what earlier runs have left in the results database. */
    private void compare(Handle results, DerivedTable sample, boolean everyKey) {
        Merge merge = feed.derive().merge();
        if (merge != null) {
            merged = Merger.rehearse(results, feed.name(), merge, sample);
            deleted = new Rehearsal(results, Aside.DELETED.find(results, sample).orElseThrow()).rows();
        }
        Rehearsal rehearsal = new Rehearsal(results, sample);
        show(rehearsal);
        if (merge != null || everyKey) {
            rehearsal.removals(feed, ROWS).ifPresent(this::show);
        }
    }

    private void show(Rehearsal rehearsal) {
        derived = rehearsal.rows();
        requests = firstRequest(rehearsal, Deliver::to);
    }

    private void show(Rehearsal.Vanished vanished) {
        removals = new Preview.Removed(
                vanished.found(), vanished.first().rows(), firstRequest(vanished.first(), deliver -> requireNonNull(
                                deliver.removed())
                        .to()));
        note(vanished.objection());
    }

    private void note(Optional<String> objection) {
        problem = problem == null ? objection.orElse(null) : problem;
    }

    private List<Rehearsal.Shown> firstRequest(Rehearsal rehearsal, Function<Deliver, String> to) {
        Deliver deliver = feed.deliver();
        Destination destination =
                deliver == null ? null : configuration.destinations().get(to.apply(deliver));
        return deliver == null || destination == null ? List.of() : rehearsal.firstRequest(deliver, destination);
    }

    private DerivedTable derive(Handle staging, Feed by, String name) {
        return DeriveQuery.prepare(staging, by, LOADED, key, "feeds")
                .sample(staging, "pg_temp." + name + "_rows", ROWS);
    }

    private @Nullable String tooManyRejects(Trial trial) {
        // The rest of a file may make a share good, though hardly one that is exceeded many times over.
        long read = trial.counts().read() * (trial.whole() ? 1 : BENEFIT_OF_THE_DOUBT);
        if (!feed.rejects().exceededBy(trial.counts().rejected(), read)) {
            return null;
        }
        return "%d of %d rows would be rejected, and rejects.max is %s; %s"
                .formatted(
                        trial.counts().rejected(),
                        trial.counts().read(),
                        feed.rejects(),
                        trial.rejects().get(0));
    }

    private <X extends Exception> void rolledBack(Jdbi database, HandleConsumer<X> work) throws X {
        database.useHandle(handle -> {
            handle.begin();
            try {
                Sql.useZone(handle, feed.zone());
                Sql.execute(handle, "set local statement_timeout = '30s'");
                work.useHandle(handle);
            } finally {
                handle.rollback();
            }
        });
    }
}
