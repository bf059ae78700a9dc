package org.millrace.bench.rig;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A scenario's temporary directory. It is deleted, and the scenario's processes are ended, also on Ctrl-C. */
public final class Scratch implements AutoCloseable {
    private final Path root = Files.createTempDirectory("millrace-bench-");
    private final AtomicInteger serial = new AtomicInteger();
    private final Thread onExit = new Thread(this::clear);

    public Scratch() throws IOException {
        // Under root, PostgreSQL runs as another user, who must be able to reach its data.
        root.toFile().setExecutable(true, false);
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** A path that is not in use, and ends in the given name. */
    public Path path(String name) {
        return root.resolve(serial.incrementAndGet() + "-" + name);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onExit);
        clear();
    }

    /** Writes out what was prepared. The kernel would otherwise do so at some point of a run, whose commits it then holds up. */
    static void flush() {
        try {
            new ProcessBuilder("sync").start().onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One at a time, because after Ctrl-C the scenario and the shutdown hook both clear up. */
    static synchronized void delete(Path directory) {
        try {
            if (Files.exists(directory)) {
                MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void clear() {
        ProcessHandle.current().children().forEach(Child::stop);
        delete(root);
    }
}
