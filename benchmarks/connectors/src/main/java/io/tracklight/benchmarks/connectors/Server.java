package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A server that starts when it is first needed, and serves all runs of the rows that share it. */
final class Server<T extends AutoCloseable> {
    /** Starts it in an empty folder. */
    interface Starter<T> {
        T start(Path folder) throws Exception;
    }

    private record Running<T>(T server, Path home) {}

    private final Starter<T> starter;
    private @Nullable Running<T> running;

    Server(Starter<T> starter) {
        this.starter = starter;
    }

    /** Its files go beside that folder of a row, which they outlast. */
    T beside(Path folder) throws Exception {
        if (running == null) {
            Path home = Files.createDirectory(folder.resolveSibling(folder.getFileName() + "-server"));
            running = new Running<>(starter.start(home), home);
        }
        return running.server();
    }

    void stop() throws Exception {
        Running<T> stopping = running;
        running = null;
        if (stopping != null) {
            stopping.server().close();
            Scratch.delete(stopping.home());
        }
    }
}
