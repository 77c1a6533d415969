package io.tracklight.plugins.video;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Hash;
import io.tracklight.data.Source;
import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Receiver;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.TaskContext;
import io.tracklight.plugins.video.Frames.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a video file once, at full speed. */
final class VideoFile implements Receiver {
    private static final String POSITION = "video";
    private static final int VERSION = 1;
    private static final int HEAD_BYTES = 64 << 10;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** What a task needs of the model. */
    record Clip(Path path, Duration interval, double frameRate) {}

    private final Clip clip;
    private final FrameReading reading;
    private final TaskContext task;
    private @Nullable Frames frames;
    private boolean ended;

    private long fingerprint;
    /** The frames that have been passed, and the time of the last of them. */
    private long count;

    private long micros = Long.MIN_VALUE;
    private Sampler sampler;

    VideoFile(Clip clip, FrameReading reading, TaskContext task, Map<String, byte[]> positions) {
        this.clip = clip;
        this.reading = reading;
        this.task = task;
        sampler = samplerFrom(0);
        byte[] saved = positions.get(POSITION);
        if (saved != null) {
            BytesReader in = StoredVersion.check(new BytesReader(saved), VERSION, "video position");
            fingerprint = in.readLong();
            count = in.readLong();
            micros = in.readLong();
            sampler = samplerFrom(in.readLong());
        }
    }

    private Sampler samplerFrom(long due) {
        return new Sampler(TimeUnit.MICROSECONDS.convert(clip.interval()), due);
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        try {
            if (!ended) {
                frames = frames == null ? open() : frames;
                read(frames, intake);
            }
        } catch (IOException e) {
            close();
            String trouble = "cannot read the video: " + Causes.of(e);
            if (task.once()) {
                throw new NodeFailure(trouble, e);
            }
            throw new IOException(trouble, e);
        }
        if (!ended) {
            return Progress.MORE;
        }
        close();
        return task.once() ? Progress.FINISHED : Progress.IDLE;
    }

    private Frames open() throws IOException {
        byte[] head;
        try (InputStream in = Files.newInputStream(clip.path())) {
            head = in.readNBytes(HEAD_BYTES);
        }
        boolean mjpeg = String.valueOf(clip.path().getFileName()).matches("(?is).*\\.m?jpe?g");
        long found = Hash.combine(Hash.of(head, 0, head.length), Files.size(clip.path()));
        if (found != fingerprint) {
            if (count > 0) {
                task.info(clip.path() + " has changed; reading it from its start");
            }
            fingerprint = found;
            count = 0;
            micros = Long.MIN_VALUE;
            sampler = samplerFrom(0);
        }
        return mjpeg ? new MjpegFrames(clip.path(), clip.frameRate()) : new Mp4Frames(clip.path(), count);
    }

    private void read(Frames from, Intake intake) throws IOException {
        Source source = new Source(
                Hash.combine(Hash.of(task.nodeName()), fingerprint), clip.path().getFileName() + " frame");
        long start = System.nanoTime();
        do {
            Frame frame = from.next();
            if (frame == null) {
                if (count == 0) {
                    throw new NodeFailure(clip.path() + " holds no frame that can be read");
                }
                ended = true;
            } else if (frame.micros() > micros) {
                micros = frame.micros();
                count++;
                if (sampler.picks(micros)) {
                    reading.take(source, count, micros / 1e6, frame.image().get(), intake);
                }
            }
        } while (!ended && !intake.isFull() && System.nanoTime() - start < POLL_NANOS);
    }

    @Override
    public Map<String, byte[]> positions() {
        Bytes out = new Bytes(40);
        out.appendInt(VERSION);
        for (long number : new long[] {fingerprint, count, micros, sampler.due()}) {
            out.appendLong(number);
        }
        return Map.of(POSITION, out.toArray());
    }

    @Override
    public Map<String, String> describePositions() {
        return Map.of(POSITION, count + " frames read");
    }

    @Override
    public void close() throws IOException {
        try (Frames closing = frames) {
            frames = null;
        }
    }
}
