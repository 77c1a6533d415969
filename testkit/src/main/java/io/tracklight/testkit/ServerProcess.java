package io.tracklight.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.node.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** A server's program, which ends with this object or else with the JVM. */
@Internal
public final class ServerProcess implements Closeable {
    private final Process process;
    private final Path log;
    private final Thread reaper = new Thread(this::kill);

    public ServerProcess(Path log, Map<String, String> environment, String... command) throws IOException {
        this.log = log;
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(requireNonNull(log.getParent()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /** Runs a command in that folder, with its log there, and returns once it is ready. */
    public static ServerProcess start(Path folder, List<String> command, Callable<Boolean> isReady) throws IOException {
        return new ServerProcess(folder.resolve("server.log"), Map.of(), command.toArray(String[]::new))
                .awaitReady(isReady);
    }

    /** Returns once it listens on all those ports. */
    public ServerProcess awaitPorts(int... ports) {
        return awaitReady(() -> IntStream.of(ports).allMatch(ServerProcess::accepts));
    }

    /** Returns once that holds. An IOException counts as not yet. */
    private ServerProcess awaitReady(Callable<Boolean> isReady) {
        boolean ready = false;
        try {
            await().atMost(Duration.ofMinutes(3))
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(100))
                    .failFast(() -> assertThat(process.isAlive())
                            .as("the server runs; it wrote: %s", Files.readString(log))
                            .isTrue())
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .until(isReady);
            ready = true;
            return this;
        } finally {
            if (!ready) {
                close();
            }
        }
    }

    private static boolean accepts(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    private void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        children.forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }
}
