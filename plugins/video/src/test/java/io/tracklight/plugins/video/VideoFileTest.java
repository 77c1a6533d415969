package io.tracklight.plugins.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.data.Batch;
import io.tracklight.node.Intake;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class VideoFileTest {
    @TempDir
    Path folder;

    private final RecordingOutput rejects = new RecordingOutput();

    private record Taken(double offset, byte[] jpeg) {}

    /** 100 grey frames of 70 by 50 at 25 a second, from x264 with B-frames. Frame N has the luma 20 + 2N. */
    @BeforeEach
    void copyTheClip() throws IOException {
        try (InputStream clip = getClass().getResourceAsStream("/brightening.mp4")) {
            Files.copy(clip, folder.resolve("a.mp4"));
        }
    }

    /** Starts again from its position after so many records. */
    private List<Taken> read(String keys, int recordsPerRun) throws IOException {
        ReceiverPlan.Rewinding plan = (ReceiverPlan.Rewinding) Planning.in(folder)
                .receiver(new VideoReceiver(), ("{" + keys + "}").replace('\'', '"'))
                .plan();
        List<Taken> taken = new ArrayList<>();
        Map<String, byte[]> positions = Map.of();
        for (boolean finished = false; !finished; ) {
            Intake intake = new Intake(plan.reading().decodedTypes(), rejects);
            intake.limit(recordsPerRun);
            try (Receiver receiver = plan.factory().open(RecordingTask.runningOnce(), positions)) {
                while (!finished && !intake.isFull()) {
                    finished = receiver.poll(intake) == Receiver.Progress.FINISHED;
                }
                positions = receiver.positions();
            }
            Batch batch = intake.take();
            for (int row = 0; row < batch.size(); row++) {
                taken.add(new Taken((Double) batch.column(1).get(row), (byte[])
                        batch.column(2).get(row)));
            }
        }
        return taken;
    }

    @Test
    void oneFrameOfEachSecondIsTaken() throws IOException {
        assertThat(read("'filePath': 'a.mp4'", 1000)).extracting(Taken::offset).containsExactly(0.0, 1.0, 2.0, 3.0);
    }

    @Test
    void framesComeAsTheyAreShownThroughRestarts() throws IOException {
        List<Taken> frames = read("'filePath': 'a.mp4', 'interval': 0", 23);

        assertThat(frames).hasSize(100);
        for (int number = 0; number < 100; number++) {
            BufferedImage image = Jpegs.decode(frames.get(number).jpeg());
            assertThat(frames.get(number).offset()).isCloseTo(number / 25.0, within(1e-6));
            assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(70, 50);
            assertThat((double) (image.getRGB(30, 20) & 0xFF)).isCloseTo((4 + 2 * number) * 255 / 219.0, within(2.0));
        }
    }

    @Test
    void anMjpegFileIsCutAtItsImagesAndABrokenOneIsADeadLetter() throws IOException {
        byte[] withThumbnail = Jpegs.holding(Jpegs.saying("thumbnail"));
        byte[] whole = Jpegs.saying("last");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(withThumbnail);
        file.write(Arrays.copyOf(whole, whole.length - 50));
        file.write(whole);
        Files.write(folder.resolve("a.mjpeg"), file.toByteArray());

        List<Taken> frames = read("'filePath': 'a.mjpeg', 'frameRate': 0.5", 1);

        assertThat(frames).extracting(Taken::offset).containsExactly(0.0, 4.0);
        assertThat(frames).extracting(Taken::jpeg).containsExactly(withThumbnail, whole);
        assertThat(rejects.rejected()).hasSize(1);
    }

    @Test
    void aFileThatCannotBeReadIsNamedWithTheCure() throws IOException {
        Files.writeString(folder.resolve("b.avi"), "RIFF and nothing more");

        assertThatThrownBy(() -> read("'filePath': 'b.avi'", 1))
                .isInstanceOf(NodeFailure.class)
                .hasMessageContainingAll("b.avi", "ffmpeg -i");
        assertThatThrownBy(() -> read("'filePath': 'none.mp4'", 1)).hasMessageEndingWith("none.mp4 does not exist");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRecordingThatLacksItsEndIsNamedAndNotLeftOpen() throws IOException {
        Path cut = Files.write(
                folder.toRealPath().resolve("cut.mp4"),
                Arrays.copyOf(Files.readAllBytes(folder.resolve("a.mp4")), 2000));

        assertThatThrownBy(() -> read("'filePath': 'cut.mp4'", 1)).hasMessageContaining("cut.mp4 is not whole");
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            assertThat(descriptor.getCanonicalPath()).isNotEqualTo(cut.toString());
        }
    }

    @Test
    void theSourceIsOneFileOrOneHttpUrl() {
        assertThat(Planning.here().receiver(new VideoReceiver(), "{}").error().message())
                .contains("either `url` or `filePath`");
        assertThat(Planning.here()
                        .receiver(new VideoReceiver(), "{\"url\": \"rtsp://127.0.0.1/live\"}")
                        .error()
                        .hint())
                .contains("MJPEG over HTTP");
    }
}
