package io.tracklight.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.net.Certificates;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.awaitility.core.ThrowingRunnable;

/** Starts nodes for tests that go beyond the contracts. */
public final class Running {
    private Running() {}

    public static DrivenReceiver receiver(ReceiverType type, String keys, TaskContext task) throws IOException {
        Planning planning = Planning.here().withInterval(Duration.ofMillis(10));
        return DrivenReceiver.of(Lines.receiver(planning, type, keys).plan(), task)
                .start();
    }

    public static DrivenSender sender(SenderType type, String keys, TaskContext task) {
        return new DrivenSender(Lines.sender(Planning.here(), type, keys).plan(), task).start();
    }

    /** Work that may block. */
    public interface Step {
        void run() throws Exception;
    }

    public static Future<?> beside(Step step) {
        FutureTask<?> work = new FutureTask<>(() -> {
            step.run();
            return null;
        });
        new Thread(work).start();
        return work;
    }

    public static void soon(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(40))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(assertion);
    }

    /** Waits for a warning that holds all those words. */
    public static void warns(RecordingTask task, String... words) {
        soon(() -> assertThat(task.warnings())
                .anySatisfy(warning -> assertThat(warning).contains(words)));
    }

    /** The {@code tls} key of a client that trusts those certificates. */
    public static String trusting(Certificates certificates) {
        return "'tls': {'caFile': '" + certificates.caFile() + "'}";
    }
}
