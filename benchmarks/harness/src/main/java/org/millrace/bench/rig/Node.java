package org.millrace.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A running Millrace server, as its users reach it. */
public record Node(URI url, String token, long pid, Services services) {
    private static final int POLL_MILLIS = 500;

    public JsonNode get(String path) throws IOException {
        return Json.MAPPER.readTree(Http.get(url.resolve(path), login()));
    }

    /** Puts a file in S3, announces it as S3 would, and waits for its run to complete. */
    public Run run(String feed, Path file) throws IOException {
        return run(List.of(feed), 1, file).get(0);
    }

    /** The same for up to 1,000 copies in each of several feeds. All are in S3 before the first is announced. */
    public List<Run> run(List<String> feeds, int copies, Path file) throws IOException {
        String mark = UUID.randomUUID().toString();
        List<String> keys = new ArrayList<>();
        for (String feed : feeds) {
            for (int copy = 0; copy < copies; copy++) {
                String key = "%s/%s-%d-%s".formatted(feed, mark, copy, file.getFileName());
                services.s3().put(key, file);
                keys.add(key);
            }
        }
        Scratch.flush();
        try (Meter meter = new Meter(pid, services)) {
            Instant start = Instant.now();
            for (String key : keys) {
                announce(key, Files.size(file));
            }
            List<JsonNode> runs = new ArrayList<>();
            for (String feed : feeds) {
                awaitRuns(feed, copies, mark).forEach(runs::add);
            }
            Usage usage = meter.usage();
            return runs.stream().map(run -> new Run(run, start, usage)).toList();
        }
    }

    /** Puts parts in a new folder, announces its marker, and waits for the run to complete. */
    public Run runFolder(String feed, List<Path> parts, Path marker) throws IOException {
        String mark = UUID.randomUUID().toString();
        String folder = feed + "/" + mark + "/";
        for (Path part : parts) {
            services.s3().put(folder + part.getFileName(), part);
        }
        services.s3().put(folder + marker.getFileName(), marker);
        Scratch.flush();
        try (Meter meter = new Meter(pid, services)) {
            Instant start = Instant.now();
            announce(folder + marker.getFileName(), 0);
            return new Run(awaitRuns(feed, 1, mark).required(0), start, meter.usage());
        }
    }

    /** Uploads a file through the API, and waits for its run to complete. */
    public Run upload(String feed, Path file) throws IOException {
        String mark = UUID.randomUUID().toString();
        try (Meter meter = new Meter(pid, services)) {
            Instant start = Instant.now();
            Http.put(url.resolve("/api/feeds/" + feed + "/files/" + mark + ".csv"), login(), file);
            return new Run(awaitRuns(feed, 1, mark).required(0), start, meter.usage());
        }
    }

    private void announce(String key, long size) throws IOException {
        services.sqs().send(services.filesQueue(), """
                {"Records": [{"eventVersion": "2.1", "eventSource": "aws:s3", "eventName": "ObjectCreated:Put",
                  "s3": {"bucket": {"name": "%s"}, "object": {"key": "%s", "size": %d}}}]}
                """.formatted(S3.LANDING, key.replace(" ", "+"), size));
    }

    /** Waits for a feed's newest runs, whose keys all hold the mark. */
    private JsonNode awaitRuns(String feed, int count, String mark) throws IOException {
        // The newest alone is cheap to ask for, and as a rule the last to end.
        Timing.await("the runs of " + feed, POLL_MILLIS, () -> ended(feed, 1, mark) && ended(feed, count, mark));
        return newest(feed, count);
    }

    private boolean ended(String feed, int count, String mark) throws IOException {
        return newest(feed, count)
                        .valueStream()
                        .filter(run -> run.requiredAt("/file/key").asText().contains(mark))
                        .filter(run -> !Set.of("QUEUED", "RUNNING")
                                .contains(run.required("status").asText()))
                        .count()
                == count;
    }

    private JsonNode newest(String feed, int count) throws IOException {
        return get("/api/runs?feed=" + feed + "&limit=" + count).required("items");
    }

    private Map<String, String> login() {
        return Map.of("Authorization", "Bearer " + token);
    }
}
