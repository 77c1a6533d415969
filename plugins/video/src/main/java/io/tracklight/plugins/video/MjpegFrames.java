package io.tracklight.plugins.video;

import io.tracklight.plugins.video.JpegScanner.Image;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file of JPEG images one after another, which holds no times of its own. */
final class MjpegFrames implements Frames {
    private final InputStream in;
    private final JpegScanner scanner;
    private final double frameRate;
    private long count;

    MjpegFrames(Path file, double frameRate) throws IOException {
        this.in = Files.newInputStream(file);
        this.scanner = new JpegScanner(in);
        this.frameRate = frameRate;
    }

    @Override
    public @Nullable Frame next() throws IOException {
        Image image = scanner.next();
        return image == null ? null : new Frame(Math.round(count++ * 1e6 / frameRate), () -> image);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
