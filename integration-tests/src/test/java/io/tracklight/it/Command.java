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

    /** Waits until that holds, and fails at once if the process ends first. */
    public Command awaitThat(Predicate<Command> condition) {
        try {
            await().atMost(patience)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> !process.isAlive() || condition.test(this));
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("waited in vain for " + this, e);
        }
        assertThat(condition.test(this)).as("%s", this).isTrue();
        return this;
    }

    public Command awaitExit() {
        return awaitThat(command -> !process.isAlive());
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

    @Override
    public String toString() {
        return "the command whose standard error is:\n" + err();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
