package io.tracklight.testkit.database;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary folder with a server that runs in it. These servers refuse root, who starts them as {@code nobody}. */
final class ServerHome implements AutoCloseable {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Path folder;
    private final Thread atExit = new Thread(this::stop);
    private volatile @Nullable Process server;

    ServerHome(String name) throws IOException {
        folder = Files.createTempDirectory("tracklight-" + name);
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    Path folder() {
        return folder;
    }

    /** Runs a program to its end. */
    void run(String... command) throws IOException {
        if (launch(Map.of(), List.of(command)).onExit().join().exitValue() != 0) {
            throw new IOException(command[0] + " failed: " + log());
        }
    }

    void start(Map<String, String> environment, List<String> command, Callable<Boolean> isUp) throws IOException {
        Process started = launch(environment, command);
        server = started;
        await().atMost(PATIENCE)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(200))
                .ignoreExceptions()
                .until(() -> !started.isAlive() || isUp.call());
        if (!started.isAlive()) {
            throw new IOException(command.get(0) + " did not start: " + log());
        }
    }

    private Process launch(Map<String, String> environment, List<String> command) throws IOException {
        List<String> whole = new ArrayList<>();
        if (ROOT) {
            new ProcessBuilder("chown", "-R", "nobody", folder.toString())
                    .start()
                    .onExit()
                    .join();
            whole.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
        }
        whole.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(whole)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.log").toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().putAll(environment);
        return builder.start();
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("output.log"));
    }

    private void stop() {
        Process running = server;
        if (running != null) {
            List<ProcessHandle> children = running.descendants().toList();
            running.destroy();
            children.forEach(ProcessHandle::destroy);
            Stream.concat(Stream.of(running.toHandle()), children.stream()).forEach(ServerHome::awaitEnd);
        }
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void awaitEnd(ProcessHandle process) {
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        process.destroyForcibly();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        stop();
    }
}
