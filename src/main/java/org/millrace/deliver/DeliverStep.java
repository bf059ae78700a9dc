package org.millrace.deliver;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jdbi.v3.core.Handle;
import org.millrace.config.Configuration;
import org.millrace.config.Deliver;
import org.millrace.config.Destination;
import org.millrace.destination.Sender;
import org.millrace.run.Aside;
import org.millrace.run.Counts;
import org.millrace.run.DerivedTable;
import org.millrace.run.FeedLock;
import org.millrace.run.Ledger;
import org.millrace.run.Order;
import org.millrace.run.Resend;
import org.millrace.run.Run;
import org.millrace.run.RunTables;
import org.millrace.run.Step;
import org.millrace.run.StepName;
import org.millrace.run.Verdict;
import org.millrace.run.Worker;
import org.millrace.storage.Databases;
import org.millrace.storage.Sql;

/** Sends a run's derived rows. Each request is a slice, whose rank is its day. */
@ApplicationScoped
public class DeliverStep implements Step {
    /** Under only_changes rows are compared this many at a time, and only those that differ are cut into batches. */
    private static final int ROWS_COMPARED_TOGETHER = 50_000;

    /** For each of so many dates it costs little to wait for the one before, whether or not any key needs that. */
    private static final int FEW_DATES = 31;

    private final Databases databases;
    private final Configuration configuration;
    private final Sender sender;
    private final Clock clock;
    private final Semaphore memory = new Semaphore(Courier.MEMORY, true);

    @Inject
    public DeliverStep(Databases databases, Configuration configuration, Sender sender, Clock clock) {
        this.databases = databases;
        this.configuration = configuration;
        this.sender = sender;
        this.clock = clock;
    }

    @Override
    public StepName name() {
        return StepName.DELIVER;
    }

    @Override
    public void plan(Run run, Ledger ledger) {
        Handle results = ledger.handle();
        DerivedTable rows = DerivedTable.of(results, RunTables.derived(run));
        Parcels parcels = Parcels.of(rows);
        if (run.feed().removed() != null) {
            Sql.allowIdling(results);
        }
        // Before this transaction holds any lock for which the other might wait.
        Optional<Listing> listing = takeListing(run, rows);
        if (run.state(StepName.DELIVER).edition() > 0) {
            // The requests of an earlier edition, which a publication may be marking.
            FeedLock.shared(results, run.feed().name());
            results.execute("delete from millrace.request where run_id = ?", run.id());
        }
        parcels.discard(results, true);
        Sql.execute(results, "drop table if exists " + Aside.REMOVED.relation(rows));

        Route route = Route.of(configuration, run.feed(), rows, false);
        if (parcels.rows(results) != run.counts().derived() || !parcels.fit(results, route)) {
            parcelMaker(run, parcels, route).all(results);
        }
        int size = deliver(run).onlyChanges() ? Math.max(route.batch(), ROWS_COMPARED_TOGETHER) : route.batch();
        new Cutter(parcels, route).cutRun(ledger, size);
        Aside.LOST.find(results, rows).ifPresent(lost -> Requests.enterSuperseded(results, run.id(), lost));
        listing.flatMap(it -> Removals.of(results, run)).ifPresent(removals -> planRemovals(run, ledger, removals));
        Superseding.catchUp(results, run);
    }

    /** Removals go out with the rows of the day on which their run was published, so they hold up none that are older. */
    private void planRemovals(Run run, Ledger ledger, Removals removals) {
        Handle results = ledger.handle();
        Parcels parcels = Parcels.of(removals.derived());
        Route route = Route.of(configuration, run.feed(), Aside.REMOVED.create(results, removals.derived()), true);
        parcelMaker(run, parcels, route)
                .removals(results, removals, dueDates(run).dueThrough(requireNonNull(run.publishedAt())));
        new Cutter(parcels, route).cutRun(ledger, route.batch());
        results.execute("update millrace.delivery set spared = ? where run_id = ?", removals.spared(), run.id());
    }

    /** Opens the failed requests again, or those that a person wants resent. Each gets a new idempotency key. */
    @Override
    public void resume(Run run, Ledger ledger) {
        // First, as a publication takes it before it locks any request.
        FeedLock.shared(ledger.handle(), run.feed().name());
        Resend resend = run.resend();
        String which = resend == null
                ? "state = 'FAILED'"
                : "(state = 'FAILED' or (state in ('DELIVERED', 'UNCHANGED') and not removal))"
                        + (resend.date() == null
                                ? ""
                                : " and day = " + resend.date().toEpochDay());
        ledger.addFrom("""
                update millrace.request
                set state = 'OPEN', seed = gen_random_uuid(), attempts = 0, probe = false, forced = forced or :forced
                where run_id = :run and size > 0 and %s
                """.formatted(which) + Requests.AS_SLICES, Map.of("forced", resend != null));
        if (resend != null) {
            Superseding.catchUp(ledger.handle(), run);
        }
    }

    @Override
    public Worker worker(Run run) {
        DerivedTable rows = databases.results().withHandle(results -> DerivedTable.of(results, RunTables.derived(run)));
        Optional<Listing> listing = takeListing(run, rows);
        return databases.results().inTransaction(results -> {
            Parcels parcels = Parcels.of(rows);
            List<Register> registers = new ArrayList<>();
            Baseline.open(results, run.feed(), rows, clock).ifPresent(registers::add);
            listing.ifPresent(it -> registers.add(it.adding(rows)));
            Courier ofRows =
                    courier(results, run, parcels, Route.of(configuration, run.feed(), rows, false), registers);
            Optional<Courier> ofRemovals = Aside.REMOVED
                    .find(results, rows)
                    .map(removed -> courier(
                            results,
                            run,
                            parcels,
                            Route.of(configuration, run.feed(), removed, true),
                            listing
                                    .map(it -> it.removing(removed, Baseline.open(results, run.feed(), removed, clock)))
                                    .stream()
                                    .toList()));
            return new Couriers(run, databases.results(), parcels, ofRows, ofRemovals);
        });
    }

    /** In a transaction of its own, since the removals are read through yet another connection. */
    private Optional<Listing> takeListing(Run run, DerivedTable rows) {
        return run.feed().removed() == null
                ? Optional.empty()
                : databases.results().inTransaction(results -> {
                    Sql.useZone(results, run.feed().zone());
                    return Listing.take(results, run, rows);
                });
    }

    private Courier courier(Handle results, Run run, Parcels parcels, Route route, List<Register> registers) {
        if (!registers.isEmpty() || !parcels.fit(results, route)) {
            route.table().index(results);
        }
        return new Courier(
                run,
                route,
                sender,
                new Cutter(parcels, route),
                new Packer(databases.results(), parcels, route.destination()),
                parcelMaker(run, parcels, route),
                registers,
                memory,
                clock);
    }

    private ParcelMaker parcelMaker(Run run, Parcels parcels, Route route) {
        return new ParcelMaker(databases.results(), run.feed(), parcels, route);
    }

    @Override
    public Verdict conclude(Run run, Ledger ledger) {
        Tally tally = new Tally(ledger.handle(), run);
        int dueThrough = dueThrough(run);
        Optional<Integer> nextDay = tally.nextDay();
        if (nextDay.filter(day -> day <= dueThrough).isPresent()) {
            return Verdict.again();
        }

        Verdict verdict = tally.firstFailure()
                .map(failure -> failed(run, failure, tally.counts(dueThrough)))
                .orElse(Verdict.completed());
        // A refused row does not keep tomorrow's rows from going out.
        return nextDay.map(day -> verdict.untilDue(dueDates(run).dueAt(day))).orElse(verdict);
    }

    private static Verdict failed(Run run, Tally.Failure first, Counts counts) {
        long failed = first.removal() ? requireNonNull(counts.removals()).failed() : counts.failed();
        return Verdict.failed("%s did not take %d %s%s. The first answer: %s"
                .formatted(
                        Route.to(run.feed(), first.removal()),
                        failed,
                        first.removal() ? "removal" : "row",
                        failed == 1 ? "" : "s",
                        first.answer()));
    }

    /** A removal that is always refused would fail every later file. If one has come already, it has taken the removal over. */
    @Override
    public void abandon(Run run) {
        Counts.Removals removals = run.counts().removals();
        if (removals != null && removals.failed() > 0) {
            databases.results().useTransaction(results -> {
                Sql.useZone(results, run.feed().zone());
                Removals.of(results, run).ifPresent(it -> it.giveUp(run));
            });
        }
    }

    @Override
    public void discard(Run run, Handle results) {
        results.execute("delete from millrace.request where run_id = ?", run.id());
        results.execute("delete from millrace.delivery where run_id = ?", run.id());
    }

    @Override
    public Counts count(Run run, Ledger ledger) {
        return ledger.isPlanned() ? new Tally(ledger.handle(), run).counts(dueThrough(run)) : run.counts();
    }

    @Override
    public int mostWorkers(Run run) {
        Destination destination = configuration.destinations().get(deliver(run).to());
        return destination == null ? 1 : destination.concurrency();
    }

    @Override
    public Order order(Run run, Ledger ledger) {
        // One key's dates go out oldest first, and a key is removed only once the rows that may replace it have gone.
        // Rows without a key are about nothing that a later row could replace.
        boolean strict = !deliver(run).key().isEmpty()
                && (run.feed().removed() != null || !datesMayOverlap(ledger.handle(), run));
        return new Order(strict, dueThrough(run));
    }

    private static boolean datesMayOverlap(Handle results, Run run) {
        return results.select("""
                        select keys_differ and (select count(distinct day) from millrace.request where run_id = delivery.run_id) > ?
                        from millrace.delivery where run_id = ?
                        """, FEW_DATES, run.id())
                .mapTo(boolean.class)
                .findOne()
                .orElse(false);
    }

    private int dueThrough(Run run) {
        return dueDates(run).dueThrough(clock.instant());
    }

    private static DueDates dueDates(Run run) {
        return new DueDates(run.feed().zone(), deliver(run).lead());
    }

    private static Deliver deliver(Run run) {
        return requireNonNull(run.feed().deliver());
    }
}
