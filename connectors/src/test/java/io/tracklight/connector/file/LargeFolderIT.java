package io.tracklight.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeFolderIT {
    @Test
    void tenThousandFilesAreReadInOrderAndThenWatchedCheaply(@TempDir Path folder) throws IOException {
        for (int i = 0; i < 10_000; i++) {
            Files.writeString(folder.resolve(i + ".csv"), "a," + i + "\n");
        }
        ReceiverPlan plan = Lines.receiver(Planning.in(folder), new TextFileReceiver(), "'directoryPath': '.'")
                .plan();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        try (ReceiverRun run = new ReceiverRun(plan, new RecordingTask(), Map.of())) {
            assertThat(run.awaitLines(10_000)).isEqualTo(Lines.numbered("a", 0, 10_000));
            long start = System.nanoTime();
            AtomicLong cpuNanos = new AtomicLong();
            await().during(Duration.ofSeconds(10))
                    .atMost(Duration.ofSeconds(30))
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> {
                        long before = threads.getCurrentThreadCpuTime();
                        Receiver.Progress progress = run.poll(1);
                        cpuNanos.addAndGet(threads.getCurrentThreadCpuTime() - before);
                        return progress == Receiver.Progress.IDLE;
                    });
            double shareOfACore = (double) cpuNanos.get() / (System.nanoTime() - start);
            assertThat(shareOfACore).isLessThan(0.03);
            Files.writeString(folder.resolve("new.csv"), "b,1\n");
            assertThat(run.awaitLines(10_001)).endsWith("b,1");
        }
    }
}
