package io.tracklight.testkit.storage;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** A server that runs in a folder of its own, and ends with the JVM at the latest. */
final class ServerProcess implements AutoCloseable {
    private final Process process;
    private final Thread hook;

    /** Returns once it is ready. */
    ServerProcess(Path folder, List<String> command, Callable<Boolean> isReady) throws IOException {
        Path log = folder.resolve("server.log");
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        hook = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(200))
                    .failFast(() -> !process.isAlive())
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .until(isReady);
        } catch (RuntimeException e) {
            close();
            throw new IOException(command.get(0) + " did not start:\n" + Files.readString(log), e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        Runtime.getRuntime().removeShutdownHook(hook);
    }
}
