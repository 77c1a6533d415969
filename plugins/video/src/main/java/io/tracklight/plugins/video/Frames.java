package io.tracklight.plugins.video;

import io.tracklight.plugins.video.JpegScanner.Image;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The frames of a file, in the order that they are shown. */
interface Frames extends Closeable {
    /** The image is made only for a frame that is picked. */
    record Frame(long micros, Supplier<Image> image) {}

    /** Null at the end. */
    @Nullable
    Frame next() throws IOException;
}
