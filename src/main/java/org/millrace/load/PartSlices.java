package org.millrace.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.millrace.config.Feed;
import org.millrace.format.Chain;
import org.millrace.format.Flaw;
import org.millrace.format.Layout;
import org.millrace.format.Report;
import org.millrace.run.Part;
import org.millrace.run.Run;
import org.millrace.run.Slice;

/**
 * The slices of one part, or of a run's only file. Each part has its own header and its own lines.
 *
 * @param reads of its slices in order, as far as there is none missing; none at all if the part is empty
 */
record PartSlices(Part part, List<Slice> slices, List<Outcome.Read> reads) {

    /** In the order of the parts. */
    static List<PartSlices> of(List<Slice> all) {
        Map<Integer, PartSlices> byNumber = new TreeMap<>();
        for (Slice slice : all) {
            Work work = slice.work(Work.class);
            if (work.kind() != Work.Kind.SPOOL) {
                Outcome outcome = slice.state() == Slice.State.DONE ? slice.result(Outcome.class) : Outcome.NO_ROWS;
                for (Part part : work.parts()) {
                    byNumber.computeIfAbsent(
                                    part.number(), number -> new PartSlices(part, new ArrayList<>(), new ArrayList<>()))
                            .add(slice, outcome);
                }
            }
        }
        return List.copyOf(byNumber.values());
    }

    private void add(Slice slice, Outcome outcome) {
        if (reads.size() == slices.size()) {
            outcome.readOf(part).ifPresent(reads::add);
        }
        slices.add(slice);
    }

    Optional<Layout> layout() {
        return reads.stream().findFirst().map(Outcome.Read::layout);
    }

    Optional<Chain> chain(Feed feed) {
        List<Report> reports = reads.stream().map(Outcome.Read::report).toList();
        return layout().map(layout -> new Chain(feed, layout, reports));
    }

    /** A reason to fail the run, which names the part if the run has parts. */
    static String blame(Run run, Part part, Flaw flaw) {
        return (run.parts() == null ? "" : part.object().key() + ": ") + flaw;
    }
}
