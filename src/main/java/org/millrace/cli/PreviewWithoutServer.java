package org.millrace.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.millrace.cli.draft.SampleFile;
import org.millrace.cli.draft.Tally;
import org.millrace.config.Column;
import org.millrace.config.Expect;
import org.millrace.config.Feed;
import org.millrace.config.Json;
import org.millrace.format.UnusableFile;

/** As much of a preview as needs no PostgreSQL, in the form of the API's answer. */
final class PreviewWithoutServer {
    private static final int SHOWN = 10;

    private PreviewWithoutServer() {}

    static JsonNode of(Feed feed, SampleFile file, String name) throws IOException {
        ObjectNode preview = Json.MAPPER.createObjectNode();
        Stream.of("rows", "rejects", "derived", "requests").forEach(preview::putArray);
        preview.put("marker", feed.source().markerFor(feed.source().folder() + name));
        try {
            Tally tally = Tally.of(file, feed, SHOWN);
            preview.set("rows", Json.MAPPER.valueToTree(tally.rows()));
            preview.set("rejects", Json.MAPPER.valueToTree(tally.rejects()));
            preview.get("rejects").forEach(reject -> ((ObjectNode) reject).remove("position"));
            preview.put("whole", true).put("problem", problem(feed, tally));
            preview.putObject("counts").put("read", tally.read()).put("rejected", tally.rejected());
        } catch (UnusableFile e) {
            preview.put("whole", false).put("problem", e.getMessage());
        }
        return preview.set("needs_server", Json.MAPPER.valueToTree(leftOut(feed)));
    }

    private static @Nullable String problem(Feed feed, Tally tally) {
        if (feed.rejects().exceededBy(tally.rejected(), tally.read())) {
            return "The run would be held: %d of %d rows cannot be read, and rejects.max is %s."
                    .formatted(tally.rejected(), tally.read(), feed.rejects());
        }
        Expect.Bounds bounds = feed.expect().rows();
        if (bounds.min() != null && tally.read() < bounds.min()) {
            return "The run would be held: the file has %d rows, and expect.rows.min is %d."
                    .formatted(tally.read(), bounds.min());
        }
        if (bounds.max() != null && tally.read() > bounds.max()) {
            return "The run would be held: the file has %d rows, and expect.rows.max is %d."
                    .formatted(tally.read(), bounds.max());
        }
        return null;
    }

    /** The parts of the feed that were not tried. */
    private static List<String> leftOut(Feed feed) {
        List<String> keys = new ArrayList<>();
        feed.columns().stream().filter(Column::computed).forEach(column -> keys.add("columns." + column.name()));
        if (feed.filter() != null) {
            keys.add("filter");
        }
        if (feed.derive().sql() != null || feed.derive().merge() != null) {
            keys.add("derive");
        }
        if (feed.deliver() != null) {
            keys.add("deliver");
        }
        return keys;
    }
}
