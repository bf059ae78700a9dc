package org.millrace.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.millrace.run.Slice.Phase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One node's spell of work on one step of one run: it sees the step planned, puts workers on it, and concludes it. */
public final class Shift {
    private static final Logger LOG = LoggerFactory.getLogger(Shift.class);

    private final Run run;
    private final Step step;
    private final Site site;
    private final Jdbi database;
    private final Claims claims;
    private final Attempts attempts;

    private volatile @Nullable Crew crew;
    private volatile @Nullable Order order;
    private volatile int workers;
    private volatile boolean planned;
    private volatile boolean stopping;
    private volatile long renewedAt = System.nanoTime();

    Shift(Run run, Step step, Site site) {
        this.run = run;
        this.step = step;
        this.site = site;
        this.database = step.name().database(site.databases());
        this.claims = new Claims(database, run, site.node());
        this.attempts = new Attempts(run, site.capacity().sliceLimit());
        this.stopping = run.isStopping();
    }

    /** Sees to it that the work is cut into slices, and returns the number of workers that it is worth. */
    int begin() {
        try {
            Optional<Slice> plan = control(Phase.PLAN, run.restarts(), this::plan);
            planned = isDone(plan);
            if (planned && mayWork() && read(Ledger::failure).isEmpty()) {
                long left = progress().left();
                // Made under the first claim, so that a failure in the making is counted and shown like any other.
                crew = new Crew(claims, order(), attempts, this::mayWork, Suppliers.memoize(() -> step.worker(run)));
                workers = (int) Math.min(left, mostWorkersHere());
            }
        } catch (RuntimeException e) {
            attempts.holdOff(e);
        }
        return workers;
    }

    public Crew crew() {
        return requireNonNull(crew, "This shift has no workers");
    }

    /** Concludes the step if no due slice is open, applies the verdict, and takes this node off the run. */
    Run end() {
        Optional<Verdict> verdict = Optional.empty();
        Duration wait = Duration.ZERO;
        boolean settled = false;
        try {
            Optional.ofNullable(crew).ifPresent(Crew::tidyUp);
            Optional<Claims.Outlook> outlook = claims.outlook(order());
            verdict = verdict(outlook.isEmpty());
            wait = outlook.map(Claims.Outlook::next).orElse(Attempts.OUTAGE_PAUSE);
            settled = true;
        } catch (RuntimeException e) {
            attempts.holdOff(e);
        }
        if (verdict.isPresent()) {
            try {
                return leaveWith(verdict.get());
            } catch (RuntimeException e) {
                attempts.holdOff(e);
                settled = false;
            }
        }
        // Leases that are not this node's may be given back long before they would run out.
        return leave(Comparators.max(attempts.pause(), Comparators.min(wait, Claims.LEASE.dividedBy(3))), settled);
    }

    /** Keeps this node's place on the run and its claims, and cuts off what should not go on. */
    void renew() {
        long began = System.nanoTime();
        if (site.databases().staging().withHandle(handle -> site.roster().renew(handle, run.id(), workers))) {
            renewedAt = began;
        } else {
            stopping = true;
        }
        claims.renew(attempts.inFlight());
    }

    void watch() {
        attempts.cutOff(!mayWork());
    }

    /** Shows the progress, and learns whether a person has stopped the run. */
    void report() {
        Crew present = crew;
        if (present != null) {
            present.commitMarks();
        }
        Run latest = site.runs().change(run.id(), (stored, handle) -> {
            if (isCurrent(stored)) {
                tryToMeasure(stored, handle);
            }
        });
        stopping |= latest.isStopping() || !isCurrent(latest);
        StepState state = latest.state(step.name());
        if (present != null && workers < mostWorkersHere() && state.slicesTotal() - state.slicesDone() > 2L * workers) {
            // Slices have been split. A step's partitions are fixed, so a larger crew takes a new shift.
            present.dismiss();
        }
    }

    void stop() {
        stopping = true;
    }

    /** For a node that is shutting down, and cannot wait for its workers. */
    void handBack() {
        attempts.inFlight().forEach(claim -> {
            claim.cutOff(Duration.ZERO);
            try {
                claim.giveBack();
            } catch (Claim.Lost e) {
                LOG.debug("Slice {} ended by itself", claim.id());
            }
        });
        site.databases().staging().useHandle(handle -> site.roster().leave(handle, run.id()));
    }

    private Object plan(Ledger ledger) {
        if (ledger.isPlanned()) {
            ledger.reopenFailed();
            step.resume(run, ledger);
        } else {
            step.plan(run, ledger);
        }
        return true;
    }

    private Optional<Verdict> verdict(boolean drained) {
        Optional<Slice> plan = read(ledger -> ledger.control(Phase.PLAN, run.restarts()));
        if (!isDone(plan)) {
            return plan.flatMap(Shift::verdictOf);
        }
        Optional<String> failure = read(Ledger::failure);
        if (failure.isPresent()) {
            return failure.map(Verdict::failed);
        }
        // Even a stopping run applies a conclusion that stands: its effects have been committed.
        return drained
                ? control(Phase.CONCLUDE, run.round(), this::conclude).flatMap(Shift::verdictOf)
                : Optional.empty();
    }

    private Verdict conclude(Ledger ledger) {
        // Another node may have been resuming or splitting when the ledger looked drained.
        return ledger.progress(order()).left() > 0 ? Verdict.again() : step.conclude(run, ledger);
    }

    /** Does a plan or a conclusion unless it is done or another node has it, and returns it as it then stands. */
    private Optional<Slice> control(Phase phase, int rank, Function<Ledger, ?> work) {
        if (mayWork()) {
            claims.control(phase, rank)
                    .ifPresent(claimed -> attempts.make(claimed, claim -> {
                        claim.begin(null);
                        // Asked again, since the node may have been frozen for long enough to lose the run.
                        if (mayWork()) {
                            claim.finish(work);
                        } else {
                            claim.giveBack();
                        }
                    }));
        }
        return read(ledger -> ledger.control(phase, rank));
    }

    private Run leaveWith(Verdict verdict) {
        return depart(
                (stored, handle) -> {
                    measure(stored, handle);
                    if (verdict.status() == Status.COMPLETED) {
                        step.complete(stored, handle);
                    }
                    stored.apply(verdict, site.clock().instant());
                },
                true);
    }

    /** Leaves without a verdict. Unless it is settled that none stands, the run may not stop: it could be half published. */
    private Run leave(Duration wait, boolean settled) {
        return depart(
                (stored, handle) -> {
                    if (settled) {
                        tryToMeasure(stored, handle);
                    } else {
                        // A ledger that hangs would take this transaction with it, and the run would never say why.
                        stored.waitFor(attempts.waitingFor());
                    }
                    if (site.roster().isEmpty(handle, run.id())) {
                        stored.sleepUntil(site.clock().instant().plus(wait));
                    }
                },
                settled);
    }

    private Run depart(BiConsumer<Run, Handle> ifCurrent, boolean mayStop) {
        return site.runs().change(run.id(), (stored, handle) -> {
            site.roster().leave(handle, run.id());
            if (isCurrent(stored)) {
                if (planned) {
                    stored.forgetResend();
                }
                ifCurrent.accept(stored, handle);
                if (mayStop && stored.isStopping() && site.roster().isEmpty(handle, run.id())) {
                    stored.end(Status.STOPPED, null, site.clock().instant());
                }
            }
        });
    }

    /** The run can show that it waits for the results database, though not how far it has come there. */
    private void tryToMeasure(Run stored, Handle staging) {
        try {
            measure(stored, staging);
        } catch (RuntimeException e) {
            attempts.holdOff(e);
        }
        stored.waitFor(attempts.waitingFor());
    }

    private void measure(Run stored, Handle staging) {
        int inAll = workers + site.roster().workersElsewhere(staging, run.id());
        Progress progress = progress();
        Projection projection = Projection.of(
                stored,
                progress,
                workers,
                inAll,
                step.mostWorkers(run),
                site.clock().instant());
        stored.report(read(ledger -> step.count(stored, ledger)), progress, inAll, projection);
    }

    /** It follows from the plan, and once that is made it stays as it is for the shift. */
    private Order order() {
        boolean lasts = planned;
        Order found = requireNonNullElseGet(order, () -> read(ledger -> step.order(run, ledger)));
        if (lasts) {
            order = found;
        }
        return found;
    }

    private Progress progress() {
        Order due = order();
        return read(ledger -> ledger.progress(due));
    }

    private boolean mayWork() {
        return !stopping && System.nanoTime() - renewedAt < Claims.LEASE.toNanos();
    }

    /** Whether the stored run is still where this shift found it. */
    private boolean isCurrent(Run stored) {
        return stored.round() == run.round() && stored.status() == Status.RUNNING;
    }

    private int mostWorkersHere() {
        return Math.min(step.mostWorkers(run), site.capacity().workers(step.name()));
    }

    private <T> T read(Function<Ledger, T> query) {
        return database.withHandle(handle -> query.apply(new Ledger(handle, run, step.name())));
    }

    private static boolean isDone(Optional<Slice> slice) {
        return slice.filter(it -> it.state() == Slice.State.DONE).isPresent();
    }

    private static Optional<Verdict> verdictOf(Slice slice) {
        return switch (slice.state()) {
            case OPEN -> Optional.empty();
            case DONE -> Optional.of(slice.result(Verdict.class));
            case FAILED -> Optional.of(Verdict.failed(String.valueOf(slice.error())));
        };
    }
}
