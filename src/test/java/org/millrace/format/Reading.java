package org.millrace.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.millrace.config.Feed;

/**
 * What comes of a file, read as the load step reads it but with no database.
 *
 * @param failure set if the file is unusable, and then there are no rows and no rejects
 */
record Reading(
        List<Map<String, @Nullable Object>> rows,
        List<Reject> rejects,
        @Nullable String failure) {

    record Slice(Report report, List<Map<String, @Nullable Object>> rows, List<Reject> rejects) {}

    /** Reads the text whole, having checked that cutting it at every byte gives the same. */
    static Reading of(String feedYaml, String text) {
        return of(Feeds.of(feedYaml), "a.csv", text.getBytes(UTF_8));
    }

    static Reading of(Feed feed, String name, byte[] object) {
        Reading whole = whole(feed, name, new ByteArrayInputStream(object));
        for (int bytes : new int[] {1, 3, 7}) {
            assertThat(sliced(feed, name, object, bytes))
                    .as("in slices of %d", bytes)
                    .isEqualTo(whole);
        }
        return whole;
    }

    static Reading whole(Feed feed, String name, InputStream object) {
        try {
            Sample sample = Sample.read(feed, name, object, Integer.MAX_VALUE);
            return new Reading(sample.rows(), sample.rejects(), null);
        } catch (UnusableFile e) {
            return failed(e.flaw());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Reading sliced(Feed feed, String name, byte[] object, int sliceBytes) {
        try (InputStream decoded = Decoding.open(feed.format(), name, new ByteArrayInputStream(object))) {
            byte[] text = decoded.readAllBytes();
            Layout layout = Layout.find(feed, new ByteArrayInputStream(text));
            Map<Long, Slice> slices = new TreeMap<>();
            List<Range> open = Range.cut(layout, text.length, sliceBytes);
            for (int round = 0; ; round++) {
                open.forEach(range -> slices.put(range.from(), read(feed, layout, range, text)));
                Chain chain = new Chain(
                        feed,
                        layout,
                        slices.values().stream().map(Slice::report).toList());
                open = chain.misread();
                if (open.isEmpty() || chain.flaw().isPresent()) {
                    return chain.finalFlaw().map(Reading::failed).orElseGet(() -> joined(chain, slices));
                }
                assertThat(round).as("rounds, each of which verifies a slice").isLessThan(slices.size());
            }
        } catch (UnusableFile e) {
            return failed(e.flaw());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Slice read(Feed feed, Layout layout, Range range, byte[] text) {
        int first = (int) range.firstByte();
        SliceReader reader =
                new SliceReader(feed, layout, range, new ByteArrayInputStream(text, first, text.length - first));
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        List<Reject> rejects = new ArrayList<>();
        Batch batch = new Batch(100, false);
        while (reader.fill(batch)) {
            rows.addAll(Values.of(feed.fileColumns(), batch.rows()));
            rejects.addAll(batch.rejects());
        }
        return new Slice(reader.report(rejects.size()), rows, rejects);
    }

    private static Reading joined(Chain chain, Map<Long, Slice> slices) {
        assertThat(chain.verified()).hasSize(slices.size());
        Reading all = new Reading(new ArrayList<>(), new ArrayList<>(), null);
        for (Chain.Link link : chain.verified()) {
            Slice slice = requireNonNull(slices.get(link.report().range().from()));
            all.rows.addAll(slice.rows);
            slice.rejects.forEach(reject -> all.rejects.add(reject.countedFrom(link.firstLine())));
        }
        return all;
    }

    private static Reading failed(Flaw flaw) {
        return new Reading(List.of(), List.of(), flaw.toString());
    }

    /** Each row as its values with bars between them. */
    List<String> lines() {
        assertThat(failure).isNull();
        return rows.stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
                .toList();
    }

    List<String> reasons() {
        assertThat(failure).isNull();
        return rejects.stream().map(Reject::toString).toList();
    }
}
