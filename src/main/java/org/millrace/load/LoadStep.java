package org.millrace.load;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.jdbi.v3.core.Handle;
import org.millrace.format.Decoding;
import org.millrace.format.Layout;
import org.millrace.format.UnusableFile;
import org.millrace.run.Capacity;
import org.millrace.run.Counts;
import org.millrace.run.Ledger;
import org.millrace.run.Part;
import org.millrace.run.Run;
import org.millrace.run.RunFailure;
import org.millrace.run.RunTables;
import org.millrace.run.Status;
import org.millrace.run.Step;
import org.millrace.run.StepName;
import org.millrace.run.Verdict;
import org.millrace.run.Worker;
import org.millrace.storage.ObjectStore;
import org.millrace.storage.Sql;
import org.millrace.storage.StoredObject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads a run's file into its own table in staging. */
@ApplicationScoped
public class LoadStep implements Step {
    private static final Logger LOG = LoggerFactory.getLogger(LoadStep.class);

    private final ObjectStore store;
    private final String workBucket;
    private final Slicing slicing;
    private final ThreadFactory threads;
    private final Turns turns;

    @Inject
    public LoadStep(ObjectStore store, Config settings, ThreadFactory threads) {
        this(
                store,
                settings.getValue("millrace.work.bucket", String.class),
                settings.getOptionalValue("millrace.slice.bytes", Long.class)
                        .map(Slicing::of)
                        .orElse(Slicing.DEFAULT),
                threads,
                Capacity.of(settings).loadWorkers());
    }

    public LoadStep(ObjectStore store, String workBucket, Slicing slicing, ThreadFactory threads, int workers) {
        this.turns = new Turns(workers);
        this.store = store;
        this.workBucket = workBucket;
        this.slicing = slicing;
        this.threads = threads;
    }

    @Override
    public StepName name() {
        return StepName.LOAD;
    }

    @Override
    public void plan(Run run, Ledger ledger) {
        RejectTable.discard(ledger.handle(), run);
        List<Part> parts = parts(ledger.handle(), run);
        LoadedTable table = LoadedTable.create(ledger.handle(), new Expressions(run.feed()), RunTables.loaded(run));
        long sliceBytes = slicing.sliceBytes(
                parts.stream().mapToLong(part -> part.object().size()).sum());
        // Parts share the work out by themselves, so only those that are larger than a slice are cut.
        long wholeBytes = parts.size() == 1 ? slicing.wholeBytes() : sliceBytes;
        List<Part> small = new ArrayList<>();
        List<Work> spools = new ArrayList<>();
        for (Part part : parts) {
            StoredObject object = part.object();
            if (object.size() <= wholeBytes) {
                small.add(part);
            } else if (Decoding.isPlain(run.feed().format(), object.key())) {
                ledger.add(Work.ranges(table, part, layout(run, part), object.size(), sliceBytes));
            } else {
                spools.add(Work.spool(table, part));
            }
        }
        Stream<Work> wholes = slicing.bundles(small).stream().map(bundle -> Work.whole(table, bundle));
        ledger.add(Stream.concat(spools.stream(), wholes).toList());
    }

    /** A file that was given up for its rejects is read from the start, since {@code rejects.max} may have been raised. */
    @Override
    public void resume(Run run, Ledger ledger) {
        if (Outcome.anyGivenUp(ledger)) {
            ledger.clear();
            Sql.execute(ledger.handle(), "drop table " + RunTables.loaded(run));
            plan(run, ledger);
        }
    }

    private static List<Part> parts(Handle staging, Run run) {
        List<Part> parts = Part.of(staging, run);
        if (parts.isEmpty()) {
            throw new RunFailure(
                    "No object in the folder of %s matches %s. Once the parts are there, write the marker again."
                            .formatted(run.file().key(), run.feed().source()));
        }
        if (parts.size() > Part.MOST) {
            throw new RunFailure("The folder of %s has more than the limit of %d parts. Have it exported in fewer."
                    .formatted(run.file().key(), Part.MOST));
        }
        return parts;
    }

    private Layout layout(Run run, Part part) {
        try (InputStream head = store.open(part.object(), 0, Layout.headBytes())) {
            return Layout.find(run.feed(), head);
        } catch (UnusableFile e) {
            throw new RunFailure(PartSlices.blame(run, part, e.flaw()), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Worker worker(Run run) {
        return new LoadWorker(run, store, spool(run), slicing, threads, turns);
    }

    @Override
    public Verdict conclude(Run run, Ledger ledger) {
        Conclusion conclusion = new Conclusion(run, ledger);
        Verdict verdict = conclusion.verdict();
        if (verdict.status() != Status.RUNNING && conclusion.usedSpool()) {
            dropSpool(run);
        }
        return verdict;
    }

    /** Once the slices are verified none is read again, whether or not this conclusion commits. */
    private void dropSpool(Run run) {
        try {
            spool(run).drop();
        } catch (RuntimeException e) {
            LOG.warn("The spool of run {} is left to the work bucket's lifecycle rule: {}", run.id(), e.getMessage());
        }
    }

    @Override
    public void discard(Run run, Handle staging) {
        RejectTable.discard(staging, run);
        dropSpool(run);
    }

    @Override
    public Counts count(Run run, Ledger ledger) {
        return Outcome.sum(ledger);
    }

    private Spool spool(Run run) {
        return new Spool(store, workBucket, run);
    }
}
