package org.millrace.run;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The workers of one shift. Each claims a slice, does it, and comes back, until there is nothing to wait for. */
public final class Crew {
    /** A longer wait is spent holding no thread: the shift ends, and the run is taken up again afterwards. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    /** How soon a slice that ends on another node is noticed. */
    private static final Duration POLL = Duration.ofMillis(100);

    private final Claims claims;
    private final Order order;
    private final Attempts attempts;
    private final BooleanSupplier mayWork;
    private final Tray tray;

    /** Held by the one idle worker that watches the ledger for the others. */
    private final Lock lookout = new ReentrantLock();

    private final Semaphore ended = new Semaphore(0);
    private volatile boolean dismissed;

    Crew(Claims claims, Order order, Attempts attempts, BooleanSupplier mayWork, Supplier<Worker> worker) {
        this.claims = claims;
        this.order = order;
        this.attempts = attempts;
        this.mayWork = mayWork;
        this.tray = new Tray(worker, attempts);
    }

    /** Waits for a slice. Empty tells the worker to end. */
    public Optional<Claim> next(int worker) throws InterruptedException {
        try {
            Optional<Claim> claim = tryClaim(worker);
            Optional<Claim> next = claim.isPresent() ? claim : awaitClaim(worker);
            next.ifPresent(it -> it.begin(worker));
            return next;
        } catch (RuntimeException e) {
            attempts.holdOff(e);
            dismiss();
            return Optional.empty();
        }
    }

    public void perform(Claim claim) {
        tray.perform(claim);
        ended.release();
    }

    /** Commits the marks that brief slices await. Each trip to the ledger does so too. */
    public void commitMarks() {
        if (tray.commitMarks()) {
            ended.release();
        }
    }

    /** Leaves nothing claimed that no worker has in hand. */
    void tidyUp() {
        commitMarks();
        tray.giveBack();
    }

    /** Has each worker end once it has done its present slice. */
    void dismiss() {
        dismissed = true;
        ended.release();
    }

    private Optional<Claim> awaitClaim(int worker) throws InterruptedException {
        lookout.lockInterruptibly();
        try {
            while (isAtWork()) {
                ended.drainPermits();
                Optional<Claim> claim = tryClaim(worker);
                if (claim.isPresent()) {
                    return claim;
                }
                Optional<Duration> wait = tray.isWindingDown()
                        ? Optional.of(POLL)
                        : claims.outlook(order).flatMap(this::worthWaitingFor);
                if (wait.isEmpty()) {
                    dismiss();
                } else if (ended.tryAcquire(wait.get().toMillis() + 1, TimeUnit.MILLISECONDS)) {
                    ended.drainPermits();
                }
            }
            return Optional.empty();
        } finally {
            lookout.unlock();
        }
    }

    private Optional<Duration> worthWaitingFor(Claims.Outlook outlook) {
        Duration next = Comparators.max(outlook.next(), attempts.pause());
        // A slice in flight may come back, be split, or let the next rank begin.
        boolean worthIt = outlook.inFlight() || next.compareTo(LONGEST_WAIT) <= 0;
        return worthIt ? Optional.of(Comparators.min(next, POLL)) : Optional.empty();
    }

    private Optional<Claim> tryClaim(int worker) {
        if (!isAtWork() || !attempts.pause().isZero()) {
            tidyUp();
            return Optional.empty();
        }
        return tray.take().or(() -> tray.isWindingDown() ? Optional.empty() : makeTrip(worker));
    }

    private Optional<Claim> makeTrip(int worker) {
        commitMarks();
        Optional<Claim> first = tray.fill(most -> claims.work(order, worker, most));
        // The tray may hold more.
        first.ifPresent(claim -> ended.release());
        return first;
    }

    private boolean isAtWork() {
        return !dismissed && !attempts.hasFailed() && mayWork.getAsBoolean();
    }
}
