package org.millrace.load;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.millrace.format.Batch;
import org.millrace.format.Chain;
import org.millrace.format.CopyRows;
import org.millrace.format.SliceReader;
import org.millrace.run.Part;
import org.millrace.run.Run;
import org.millrace.storage.Sql;

/** Carries one slice from its readers to the run's table and rejects. It parses a batch while the last is stored. */
final class SliceLoad {
    /** To store rejects the rows' COPY must end, so they wait until there are this many. */
    private static final int MOST_REJECT_BYTES = 512 << 10;

    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(3);

    private final Handle transaction;
    private final Run run;
    private final TableWriter writer;
    private final List<Batch> batches;
    private final CopyRows rejects = new CopyRows();
    private final List<Outcome.Read> reads = new ArrayList<>();
    private final Stopwatch silent = Stopwatch.createStarted();

    private boolean more;

    SliceLoad(Handle transaction, Run run, LoadedTable table, boolean hopeful) {
        this.transaction = transaction;
        this.run = run;
        this.writer = new TableWriter(transaction, new Expressions(run.feed()), table, hopeful);
        this.batches = List.of(writer.newBatch(Integer.MAX_VALUE), writer.newBatch(Integer.MAX_VALUE));
    }

    /** Stores all that the filling {@linkplain #add adds}. */
    Outcome from(Consumer<SliceLoad> filling) {
        try {
            filling.accept(this);
            flush();
        } catch (RuntimeException | Error e) {
            writer.cancel(e);
            throw e;
        }
        return Outcome.of(writer.stored(), reads);
    }

    /** Takes in all that a reader gives of a part. */
    void add(Part part, SliceReader reader) {
        writer.turnTo(part.object().key());
        batches.forEach(batch -> batch.countFrom(part.position(0)));
        long rows = 0;
        long rejected = 0;
        more = reader.fill(batches.get(0));
        for (int turn = 0; more; turn = 1 - turn) {
            Batch batch = batches.get(turn);
            Batch next = batches.get(1 - turn);
            store(batch, () -> more = reader.fill(next));
            rows += batch.rowCount();
            rejected += batch.rejects().size();
            if (rows == 0 && reader.startsTheFile()) {
                Chain.hopeless(run.feed(), rejected).ifPresent(reader::stop);
            }
        }
        reads.add(new Outcome.Read(
                part.number(), reader.startsTheFile() ? reader.layout() : null, reader.report(rejected)));
    }

    /** Parts of a few rows or none give the connection nothing to do, and it would be cut as stalled. */
    void keepAlive() {
        if (silent.elapsed().compareTo(LONGEST_SILENCE) > 0) {
            flush();
            Sql.execute(transaction, "select");
            silent.reset().start();
        }
    }

    boolean metAFlaw() {
        return reads.stream().anyMatch(read -> read.report().flaw() != null);
    }

    /** Whether an expression has failed on any row. */
    boolean refusedAny() {
        return writer.refusedAny();
    }

    private void flush() {
        writer.flush();
        if (rejects.size() > 0) {
            RejectTable.store(transaction, rejects);
            rejects.truncate(0);
        }
    }

    private void store(Batch batch, Runnable meanwhile) {
        writer.write(batch, meanwhile);
        RejectTable.encode(run, batch.rejects(), rejects);
        if (rejects.size() >= MOST_REJECT_BYTES) {
            flush();
        }
    }
}
