package org.millrace.derive;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.millrace.config.Configuration;
import org.millrace.config.Deliver;
import org.millrace.config.Feed;
import org.millrace.config.Merge;
import org.millrace.deliver.Handover;
import org.millrace.rows.Pipe;
import org.millrace.run.Capacity;
import org.millrace.run.Counts;
import org.millrace.run.DerivedTable;
import org.millrace.run.Field;
import org.millrace.run.Ledger;
import org.millrace.run.Run;
import org.millrace.run.RunTables;
import org.millrace.run.Runs;
import org.millrace.run.Step;
import org.millrace.run.StepName;
import org.millrace.run.Verdict;
import org.millrace.run.Worker;
import org.millrace.storage.Databases;
import org.millrace.storage.Sql;

/** Derives a run's results from its loaded rows, and publishes both once they have passed the checks. */
@ApplicationScoped
public class DeriveStep implements Step {

    private static final String UNPUBLISHED = "unpublished";

    /** A slice's work: the feed's query over some of the loaded rows. */
    record Share(int ordinal, String query, boolean whole) {}

    /** A slice's result. */
    record Derived(long rows) {}

    private final Databases databases;
    private final Runs runs;
    private final Capacity capacity;
    private final Configuration configuration;
    private final Handover handover;

    @Inject
    public DeriveStep(
            Databases databases, Runs runs, Capacity capacity, Configuration configuration, Handover handover) {
        this.databases = databases;
        this.runs = runs;
        this.capacity = capacity;
        this.configuration = configuration;
        this.handover = handover;
    }

    @Override
    public StepName name() {
        return StepName.DERIVE;
    }

    @Override
    public void plan(Run run, Ledger ledger) {
        record Plan(List<Field> fields, List<Share> shares) {}
        // Splitting may build an index in staging.
        Sql.allowIdling(ledger.handle());
        Plan plan = databases.staging().inTransaction(staging -> {
            Sql.useZone(staging, run.feed().zone());
            Pins.create(staging, run);
            String loaded = RunTables.loaded(run);
            DeriveQuery query = DeriveQuery.prepare(staging, run);
            List<String> conditions = new Splitter(staging, loaded, run.counts().loaded(), capacity.deriveWorkers())
                    .conditions(run.feed().derive());
            return new Plan(
                    query.fields(),
                    IntStream.range(0, conditions.size())
                            .mapToObj(n -> new Share(n, query.over(conditions.get(n)), conditions.size() == 1))
                            .toList());
        });
        DerivedTable table = DerivedTable.create(ledger.handle(), RunTables.derived(run), plan.fields());
        if (!Duplicates.Rule.of(run.feed()).isEmpty()) {
            Fingerprints.create(ledger.handle(), table);
        }
        handover.plan(ledger.handle(), run, table);
        ledger.add(plan.shares());
    }

    @Override
    public Worker worker(Run run) {
        DerivedTable table = databases.results().withHandle(results -> table(results, run));
        return claim -> claim.finish(ledger -> claim.transaction(databases.staging(), staging -> {
            Share share = claim.slice().work(Share.class);
            // Rows keep the file's order unless the query says otherwise, and slices are parallel already.
            Sql.execute(
                    staging,
                    "set transaction read only; set local work_mem = '64MB'; set local synchronize_seqscans = off"
                            + (share.whole() && run.feed().derive().sql() != null
                                    ? ""
                                    : "; set local max_parallel_workers_per_gather = 0"));
            Pipe pipe = new Pipe(share.query(), table, share.ordinal());
            Duplicates.Rule.of(run.feed()).forEach(rule -> pipe.add(new Fingerprints(table, rule, pipe.selection())));
            handover.tap(run, table, pipe.selection(), capacity.deriveWorkers()).ifPresent(pipe::add);
            try {
                return new Derived(pipe.run(staging, ledger.handle()));
            } catch (RuntimeException e) {
                throw QueryMistake.blame(e);
            }
        }));
    }

    @Override
    public Verdict conclude(Run run, Ledger ledger) {
        Handle results = ledger.handle();
        DerivedTable table = table(results, run);
        Merge merge = run.feed().derive().merge();
        boolean approved = run.isApproved(StepName.DERIVE);
        Sql.execute(results, "set local work_mem = '128MB'");
        List<String> objections = new ArrayList<>(approved ? List.of() : objectionsToRows(run, ledger, table));

        // What a merge would deliver and remove shows only once it is made, so a run that is held takes it back.
        results.savepoint(UNPUBLISHED);
        aboutRemovals(() -> handover.prepare(results, run, table));
        MergedTable merged = merge == null ? null : Merger.merge(results, run, merge, table, isOutdated(run));
        Deliver deliver = run.feed().deliver();
        if (merge == null
                && deliver != null
                && deliver.removed() != null
                && run.counts().rejected() > 0) {
            Sql.allowIdling(results);
            databases
                    .staging()
                    .useTransaction(staging -> SparedKeys.record(staging, results, run, deliver.key(), table));
        }
        Optional<Duplicates.Rule> rule = Duplicates.Rule.ofDelivery(run.feed());
        boolean keysDiffer =
                rule.filter(it -> Fingerprints.keysDiffer(results, table, it)).isPresent();
        if (!approved && deliver != null) {
            rule.filter(it -> !keysDiffer)
                    .flatMap(it -> Duplicates.find(results, table, it))
                    .ifPresent(objections::add);
            aboutRemovals(() -> handover.objection(results, run).ifPresent(objections::add));
        }
        if (!objections.isEmpty()) {
            results.rollbackToSavepoint(UNPUBLISHED);
            return Verdict.held(String.join(" ", objections));
        }
        publish(results, run, table, merged);
        handover.published(results, run, keysDiffer);
        return Verdict.completed();
    }

    /** A value that was sent before an edit may not fit its new type. */
    private static void aboutRemovals(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            throw QueryMistake.blame("deliver.removed", e);
        }
    }

    private boolean isOutdated(Run run) {
        Feed today = configuration.feeds().getOrDefault(run.feed().name(), run.feed());
        return !today.columns().equals(run.feed().columns())
                || !today.derive().equals(run.feed().derive());
    }

    private void publish(Handle results, Run run, DerivedTable table, @Nullable MergedTable merged) {
        // Once the results are published, nothing may stand in the way of the other view.
        databases.staging().useHandle(staging -> new FeedView(
                        staging, "feeds." + Sql.name(run.feed().name()))
                .check(loadedFields(staging, run)));
        Fingerprints.drop(results, table);
        if (merged == null) {
            Publisher.publish(results, "results", run, table.relation(), table.fields());
        } else {
            Publisher.publish(results, run, merged);
        }
    }

    @Override
    public void complete(Run run, Handle staging) {
        Publisher.publish(staging, "feeds", run, RunTables.loaded(run), loadedFields(staging, run));
    }

    @Override
    public Counts count(Run run, Ledger ledger) {
        long rows = ledger.sum("rows");
        boolean delivers = run.feed().deliver() != null;
        return Optional.ofNullable(run.feed().derive().merge())
                .flatMap(merge -> DerivedTable.find(ledger.handle(), RunTables.derived(run)))
                .flatMap(table -> Merger.counts(ledger.handle(), table, rows))
                .map(merged -> run.counts()
                        .withDerived(rows - merged.deleted(), delivers)
                        .withMerge(merged))
                .orElseGet(() -> run.counts().withDerived(rows, delivers));
    }

    static List<Field> loadedFields(Handle staging, Run run) {
        List<Field> stored = Field.of(staging, RunTables.loaded(run));
        return run.feed().columns().stream()
                .flatMap(column -> stored.stream().filter(field -> field.name().equals(column.name())))
                .toList();
    }

    private List<String> objectionsToRows(Run run, Ledger ledger, DerivedTable table) {
        Expectations expectations = new Expectations(
                run.feed(), count(run, ledger), runs.publishedBefore(run).map(Run::counts));
        Optional<String> ties =
                Duplicates.Rule.ofMerge(run.feed()).flatMap(rule -> Duplicates.find(ledger.handle(), table, rule));
        return Stream.concat(expectations.unmet().stream(), ties.stream()).toList();
    }

    private static DerivedTable table(Handle results, Run run) {
        return DerivedTable.of(results, RunTables.derived(run));
    }
}
