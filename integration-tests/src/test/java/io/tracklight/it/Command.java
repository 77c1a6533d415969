package io.tracklight.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.core.ConditionTimeoutException;

/** One process. What it prints goes to files, so a test can read it at any time, also after a kill. */
public final class Command {
    private final Process process;
    private final Path out;
    private final Path err;
    private Duration patience = Duration.ofMinutes(2);

    Command(ProcessBuilder builder, Path logs) {
        out = Path.of(logs + ".out");
        err = Path.of(logs + ".err");
        try {
            process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a command that may take longer than two minutes on a busy machine, as a whole build does. */
    public Command withPatience(Duration longer) {
        patience = longer;
        return this;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public String out() {
        return read(out);
    }

    public List<String> lines() {
        return out().lines().toList();
    }

    public String err() {
        return read(err);
    }

    /** Waits until that has held once, if only for a moment. Fails at once if the process ends first. */
    public Command awaitThat(Predicate<Command> condition) {
        waitUntil(() -> {
            boolean ended = !process.isAlive();
            boolean holds = condition.test(this);
            if (ended && !holds) {
                throw new AssertionError("ended too soon: " + this);
            }
            return holds;
        });
        return this;
    }

    private void waitUntil(Callable<Boolean> condition) {
        try {
            // What a server in this JVM throws on a thread of its own says nothing of the command.
            await().atMost(patience)
                    .dontCatchUncaughtExceptions()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .until(condition);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("waited in vain for " + this, e);
        }
    }

    public Command awaitExit() {
        waitUntil(() -> !process.isAlive());
        return this;
    }

    /** Waits for the end, and asserts the exit status. */
    public Command exitsWith(int status) {
        assertThat(awaitExit().process.exitValue()).as("status of %s", this).isEqualTo(status);
        return this;
    }

    /** Sends a signal, named as {@code kill} names it. */
    public Command signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
        return this;
    }

    /** {@code kill -9}. */
    public Command kill() {
        process.destroyForcibly();
        return awaitExit();
    }

    /** Kills all that the process has started too, so that nothing writes to the test's folder any more. */
    void killWithDescendants() {
        // The ID of one that has ended may be another's by now.
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        kill();
        descendants.forEach(ProcessHandle::destroyForcibly);
        waitUntil(() -> descendants.stream().allMatch(Command::hasEnded));
    }

    /** An orphan that nobody has reaped counts as alive, but has no program. */
    public static boolean hasEnded(ProcessHandle process) {
        return process.info().command().isEmpty();
    }

    @Override
    public String toString() {
        return "the command whose standard error is:\n" + err();
    }

    /** The file may end in half a character that is being written. */
    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
