package org.millrace.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** `millrace up` on a new data directory, which is deleted afterwards. */
public final class Stack implements AutoCloseable {
    private final Scratch scratch;
    private final Path data;
    private final Child up;
    private final double secondsToReady;
    private final Node node;
    private final Database superuser;
    private final List<String> databases = new ArrayList<>(List.of("staging", "results"));
    private final List<Child> servers = new ArrayList<>();

    public Stack(Scratch scratch, Config config) throws IOException {
        this(scratch, config, scratch.path("data"));
    }

    private Stack(Scratch scratch, Config config, Path data) throws IOException {
        this.scratch = scratch;
        this.data = data;
        Path file = data.resolve("endpoints.json");
        Files.deleteIfExists(file);
        ProcessBuilder command = config.command(scratch, "up", "--data", data.toString(), "--port", "0");

        Instant start = Instant.now();
        up = Child.start("up", command);
        up.awaitReady(() -> Files.exists(file));
        JsonNode endpoints = Json.MAPPER.readTree(file.toFile());
        URI url = URI.create(endpoints.required("url").asText());
        up.awaitReady(() -> isReady(url));
        secondsToReady = Timing.between(start, Instant.now());

        Services services = new Services(
                Database.parse(endpoints.required("staging").asText()),
                Database.parse(endpoints.required("results").asText()),
                new S3(URI.create(endpoints.required("s3").asText())),
                new Sqs(URI.create(endpoints.required("sqs").asText())),
                endpoints.requiredAt("/queues/files").asText(),
                endpoints.requiredAt("/queues/webhooks").asText(),
                ImmutableMap.of(
                        "PostgreSQL",
                        endpoints.requiredAt("/pids/postgres").asLong(),
                        "SQS",
                        endpoints.requiredAt("/pids/sqs").asLong(),
                        "S3",
                        endpoints.requiredAt("/pids/s3").asLong()));
        node = new Node(
                url,
                endpoints.required("token").asText(),
                endpoints.requiredAt("/pids/server").asLong(),
                services);
        String password =
                Files.readString(data.resolve("postgres/postgres.password")).strip();
        superuser = new Database(services.staging().port(), "postgres", "postgres", password);
    }

    /** The server of `up` itself. */
    public Node node() {
        return node;
    }

    public double secondsToReady() {
        return secondsToReady;
    }

    /** Stops this `up`, and starts another on its data directory. */
    public Stack restart(Config config) throws IOException {
        up.close();
        return new Stack(scratch, config, data);
    }

    /** Databases and queues that the server of `up` does not know, for a peer or for `serve` nodes. */
    public Services separate(String name) throws IOException, SQLException {
        Services own = node.services();
        own.s3().createLanding();
        return new Services(
                create(own.staging().named(name + "_staging")),
                create(own.results().named(name + "_results")),
                own.s3(),
                own.sqs(),
                own.sqs().create(name + "-files"),
                own.sqs().create(name + "-webhooks"),
                own.pids());
    }

    /** Starts a `serve` node that reaches the services by the given route, and ends with this stack. */
    public Node serve(Config config, Services services, Services route) throws IOException {
        int port = Child.freePort();
        ProcessBuilder command = config.command(scratch, "serve", "--port", Integer.toString(port));
        command.environment().putAll(route.awsEnvironment());
        command.environment().putAll(route.millraceEnvironment());
        command.environment().put("MILLRACE_ADMIN_TOKEN", node.token());
        Child server = Child.start("serve-" + (servers.size() + 1), command);
        servers.add(server);
        server.awaitReady(() -> isReady(Http.local(port)));
        return new Node(Http.local(port), node.token(), server.pidOfChild(), services);
    }

    /** Does the work that one contestant has left to PostgreSQL, so that it does not fall into the next one's time. */
    public void settle() throws SQLException {
        for (String database : databases) {
            superuser.named(database).execute("vacuum analyze");
        }
        superuser.execute("checkpoint");
        Scratch.flush();
    }

    @Override
    public void close() {
        servers.forEach(Child::close);
        up.close();
        Scratch.delete(data);
    }

    private Database create(Database database) throws SQLException {
        superuser.execute("create database " + database.name() + " owner " + database.user());
        databases.add(database.name());
        return database;
    }

    private static boolean isReady(URI url) {
        return Http.status(url.resolve("/health/ready")) == HttpURLConnection.HTTP_OK;
    }
}
