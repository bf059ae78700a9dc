package org.millrace.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.millrace.config.Feed;
import org.millrace.config.Trailer;

/** Reads the records of one slice into batches. Every file, whatever its size, and every preview goes through here. */
public final class SliceReader {
    private final Feed feed;
    private final Layout layout;
    private final Range range;
    private final @Nullable Trailer trailer;
    private final Records records;
    private final RowWriter writer;
    private final long start;

    private long read;
    private boolean ended;
    private @Nullable String trailerLine;
    private @Nullable Flaw flaw;

    /**
     * A reader for one range of a file's UTF-8 text.
     *
     * @param text from the range's {@linkplain Range#firstByte first byte} to the end of the file; it is read only a
     *     little past the range's last record
     */
    public SliceReader(Feed feed, Layout layout, Range range, InputStream text) {
        this.feed = feed;
        this.layout = layout;
        this.range = range;
        this.trailer = feed.format().trailer();
        Window window = new Window(text, range.firstByte());
        if (range.start() == null) {
            Guess.seek(window, feed, layout, range.to());
        }
        this.start = window.offset();
        this.records = layout.records(feed, window);
        this.writer = new RowWriter(feed, layout, records);
    }

    /** A reader for all of a file's UTF-8 text, in one pass. Throws {@link UnusableFile} if its start shows that. */
    public static SliceReader whole(Feed feed, InputStream text) throws IOException {
        Head head = new Head(feed.format(), text);
        Layout layout = Layout.of(feed, head);
        Range all = new Range(layout.start(), Long.MAX_VALUE, layout.start());
        return new SliceReader(feed, layout, all, new SequenceInputStream(head.from(layout.start()), text));
    }

    public Layout layout() {
        return layout;
    }

    public boolean startsTheFile() {
        return range.from() == layout.start();
    }

    /** Empties the batch and fills it with the next rows and rejects. Tells whether there were any. */
    public boolean fill(Batch batch) {
        batch.clear();
        long before = read;
        int complete = 0;
        try {
            while (!ended && !batch.isFull()) {
                complete = batch.rows().size();
                readRecord(batch);
            }
        } catch (UnusableFile e) {
            batch.rows().truncate(complete);
            stop(e.flaw());
        }
        return read > before;
    }

    private void readRecord(Batch batch) {
        ended = records.window.offset() >= range.to() || !records.next();
        if (!ended && !records.isBlank() && !takeTrailer()) {
            writer.write(batch);
            read++;
        }
    }

    private boolean takeTrailer() {
        if (trailer == null || !records.isLast()) {
            return false;
        }
        // A spreadsheet pads a short line with delimiters.
        int end = records.to;
        while (end > records.from && records.isFiller(records.window.bytes[end - 1])) {
            end--;
        }
        trailerLine = Stream.of(records.raw(), Excerpt.of(records.window.bytes, records.from, end))
                .filter(trailer::matches)
                .findFirst()
                .orElse(null);
        return trailerLine != null;
    }

    /** Whether the slice has been read to its end, or to a flaw. */
    public boolean ended() {
        return ended;
    }

    /** Reads no further, because of this flaw or an earlier one. */
    public void stop(Flaw flaw) {
        this.flaw = this.flaw == null ? flaw : this.flaw;
        ended = true;
    }

    /** What has been read so far. The caller knows how many of the rows were rejected in the end. */
    public Report report(long rejected) {
        return new Report(
                range,
                start,
                records.window.offset(),
                records.linesRead(),
                read,
                rejected,
                writer.clues(),
                trailerLine,
                flaw);
    }

    /** Throws {@link UnusableFile} if what a {@link #whole} reader has read so far shows the file to be so. */
    public void throwIfUnusable() {
        Chain chain = new Chain(feed, layout, List.of(report(0)));
        Optional<Flaw> found = ended ? chain.finalFlaw() : chain.flaw();
        if (found.isPresent()) {
            throw new UnusableFile(found.get());
        }
    }
}
