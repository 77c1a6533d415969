package io.tracklight.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeFolderIT {
    private static final int FILES = 10_000;

    /** When each name was listed, look after look. */
    private final List<Long> listedNanos = new ArrayList<>();

    private ReceiverRun watch(Path folder) throws IOException {
        Reading reading = Lines.receiver(Planning.in(folder), new TextFileReceiver(), "'directoryPath': '.'")
                .plan()
                .reading();
        Watched watched = Watched.files(new LocalFolder(folder), name -> listedNanos.add(System.nanoTime()));
        Receiver.Factory receivers = (task, positions) -> new FileReceiver(watched, reading, task, positions);
        return new ReceiverRun(new ReceiverPlan.Rewinding(reading, 1, true, receivers), new RecordingTask(), Map.of());
    }

    private Duration between(int firstListed, int lastListed) {
        return Duration.ofNanos(listedNanos.get(lastListed) - listedNanos.get(firstListed));
    }

    @Test
    void tenThousandFilesAreReadInOrderAndThenWatchedCheaply(@TempDir Path folder) throws IOException {
        for (int i = 0; i < FILES; i++) {
            Files.writeString(folder.resolve(i + ".csv"), "a," + i + "\n");
        }
        try (ReceiverRun run = watch(folder)) {
            assertThat(run.awaitLines(FILES)).isEqualTo(Lines.numbered("a", 0, FILES));

            // A bound on the pause holds on a machine of any speed, as one on the processor's time would not.
            run.until(progress -> listedNanos.size() > 2 * FILES);
            Duration look = Collections.min(List.of(between(0, FILES - 1), between(FILES, 2 * FILES - 1)));
            assertThat(between(2 * FILES - 1, 2 * FILES))
                    .as("the pause after a look of %s", look)
                    .isGreaterThanOrEqualTo(Collections.min(List.of(look.multipliedBy(100), Duration.ofSeconds(10))));

            Files.writeString(folder.resolve("new.csv"), "b,1\n");
            assertThat(run.awaitLines(FILES + 1)).endsWith("b,1");
        }
    }
}
