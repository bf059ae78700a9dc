package org.millrace.load;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;
import org.millrace.format.Chain;
import org.millrace.format.Decoding;
import org.millrace.format.Layout;
import org.millrace.format.SliceReader;
import org.millrace.format.UnusableFile;
import org.millrace.run.Claim;
import org.millrace.run.Ledger;
import org.millrace.run.Part;
import org.millrace.run.Run;
import org.millrace.run.RunFailure;
import org.millrace.run.Worker;
import org.millrace.storage.ObjectStore;
import org.millrace.storage.StoredObject;

/** Does the slices of one run's load step. Each commits by itself, and never waits for a neighbour. */
final class LoadWorker implements Worker {
    private final Run run;
    private final ObjectStore store;
    private final Spool spool;
    private final Slicing slicing;
    private final ThreadFactory threads;
    private final Turns turns;

    /** Whether a slice on this node has reported something that may fail the file. Until then the ledger is not asked. */
    private volatile boolean alarmed;

    /** Whether verified slices have already failed the file, so that the others need not be read. */
    private volatile boolean doomed;

    /** Whether no expression has failed lately. A slice that is loaded in that hope and meets a failure is read again. */
    private volatile boolean hopeful = true;

    LoadWorker(Run run, ObjectStore store, Spool spool, Slicing slicing, ThreadFactory threads, Turns turns) {
        this.run = run;
        this.store = store;
        this.spool = spool;
        this.slicing = slicing;
        this.threads = threads;
        this.turns = turns;
    }

    @Override
    public void perform(Claim claim) {
        boolean inHope = hopeful;
        try {
            attempt(claim, inHope);
        } catch (RuntimeException e) {
            if (!inHope || Savepoints.refusal(e, Savepoints.ROW).isEmpty()) {
                throw e;
            }
            hopeful = false;
            attempt(claim, false);
        }
    }

    private void attempt(Claim claim, boolean inHope) {
        Work work = claim.slice().work(Work.class);
        Semaphore turn = turns.of(work.kind());
        turn.acquireUninterruptibly();
        try {
            switch (work.kind()) {
                case WHOLE -> load(claim, work, inHope, load -> addParts(load, work.parts()));
                case RANGE -> load(claim, work, inHope, load -> read(work.part(), () -> addRange(load, work)));
                case SPOOL -> read(work.part(), () -> writeSpool(claim, work.table(), work.part()));
            }
        } finally {
            turn.release();
        }
    }

    private void load(Claim claim, Work work, boolean inHope, Consumer<SliceLoad> filling) {
        claim.finish(ledger -> {
            if (isDoomed(ledger)) {
                return Outcome.SKIPPED;
            }
            SliceLoad load = new SliceLoad(ledger.handle(), run, work.table(), inHope);
            Outcome outcome = load.from(filling);
            if (!inHope) {
                hopeful = !load.refusedAny();
            }
            if (outcome.isAlarming()) {
                alarmed = true;
            }
            return outcome;
        });
    }

    /** Blames the part for what makes it unusable. */
    private void read(Part part, IORunnable reading) {
        try {
            reading.run();
        } catch (UnusableFile e) {
            throw new RunFailure(PartSlices.blame(run, part, e.flaw()), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A flaw in one part fails the run, so the parts after it are left unread. */
    private void addParts(SliceLoad load, List<Part> parts) {
        for (Part part : parts) {
            if (!load.metAFlaw()) {
                read(part, () -> addWhole(load, part));
                load.keepAlive();
            }
        }
    }

    private void addWhole(SliceLoad load, Part part) throws IOException {
        try (InputStream object = open(part);
                InputStream text = new BufferedInputStream(decode(part, object))) {
            if (!mayBeEmpty() || !isEmpty(text)) {
                load.add(part, SliceReader.whole(run.feed(), text));
            }
        }
    }

    /** An exporter's worker that has no rows writes a part without even a header. A trailer is a promise of more. */
    private boolean mayBeEmpty() {
        return run.parts() != null && run.feed().format().trailer() == null;
    }

    private static boolean isEmpty(InputStream text) throws IOException {
        text.mark(1);
        boolean empty = text.read() < 0;
        text.reset();
        return empty;
    }

    private void writeSpool(Claim claim, LoadedTable table, Part part) throws IOException {
        Layout layout;
        long size;
        try (InputStream object = open(part);
                InputStream text = new BufferedInputStream(decode(part, object))) {
            // A file with the wrong header is refused before any more of it is decoded.
            text.mark(Layout.headBytes());
            layout = Layout.find(run.feed(), text);
            text.reset();
            size = spool.of(part).write(text, threads, () -> claim.checkpoint(ledger -> true));
        } catch (UnusableFile e) {
            spool.of(part).drop();
            throw e;
        }
        claim.finish(ledger -> {
            ledger.add(Work.ranges(table, part, layout, size, Spool.aligned(slicing.sliceBytes(size))));
            return Outcome.NO_ROWS;
        });
    }

    private void addRange(SliceLoad load, Work work) throws IOException {
        Work.Piece piece = requireNonNull(work.piece());
        StoredObject object = work.part().object();
        RangedStream.Source source = Decoding.isPlain(run.feed().format(), object.key())
                ? (from, to) -> store.open(object, from, to)
                : spool.of(work.part());
        try (InputStream text = new RangedStream(source, piece.size(), piece.range())) {
            load.add(work.part(), new SliceReader(run.feed(), piece.layout(), piece.range(), text));
        }
    }

    private boolean isDoomed(Ledger ledger) {
        if (!doomed
                && alarmed
                && PartSlices.of(ledger.slices()).stream()
                        .anyMatch(part ->
                                part.chain(run.feed()).flatMap(Chain::flaw).isPresent())) {
            doomed = true;
        }
        return doomed;
    }

    private InputStream open(Part part) {
        return store.open(part.object(), 0, part.object().size());
    }

    private InputStream decode(Part part, InputStream object) throws IOException {
        return Decoding.open(run.feed().format(), part.object().key(), object);
    }
}
