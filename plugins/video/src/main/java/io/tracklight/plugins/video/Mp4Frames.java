package io.tracklight.plugins.video;

import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.plugins.video.JpegScanner.Image;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jcodec.api.FrameGrab;
import org.jcodec.api.JCodecException;
import org.jcodec.api.PictureWithMetadata;
import org.jcodec.common.DemuxerTrackMeta.Orientation;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.io.SeekableByteChannel;
import org.jcodec.common.model.Picture;
import org.jcodec.scale.AWTUtil;
import org.jspecify.annotations.Nullable;

/** H.264 in an MP4 or QuickTime file, decoded by JCodec. */
final class Mp4Frames implements Frames {
    /** H.264 stores a frame at most this far from where it is shown. */
    private static final int REORDERED = 16;

    private final Path file;
    private final SeekableByteChannel channel;
    private final FrameGrab video;
    private final Queue<Frame> decoded = new PriorityQueue<>(Comparator.comparingLong(Frame::micros));

    /** Starts at some frame that is shown no later than the one of that number. */
    Mp4Frames(Path file, long from) throws IOException {
        this.file = file;
        this.channel = NIOUtils.readableChannel(file.toFile());
        try {
            video = FrameGrab.createFrameGrab(channel).seekToFrameSloppy((int) Math.max(0, from - 2 * REORDERED));
        } catch (IOException e) {
            // The index usually comes last, so a file that is still being copied ends here, and is tried again.
            channel.close();
            throw new IOException(file + " is not whole (" + Causes.of(e) + ")", e);
        } catch (JCodecException | RuntimeException e) {
            channel.close();
            throw undecodable(e);
        }
    }

    @Override
    public @Nullable Frame next() throws IOException {
        try {
            PictureWithMetadata next;
            while (decoded.size() <= REORDERED && (next = video.getNativeFrameWithMetadata()) != null) {
                // The decoder uses its buffer again.
                Picture picture = next.getPicture().cloneCropped();
                Orientation orientation = next.getOrientation();
                decoded.add(new Frame(Math.round(next.getTimestamp() * 1e6), () -> jpeg(picture, orientation)));
            }
        } catch (RuntimeException e) {
            throw undecodable(e);
        }
        return decoded.poll();
    }

    private static Image jpeg(Picture picture, Orientation orientation) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(AWTUtil.toBufferedImage(picture, orientation), "jpeg", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Image(bytes.toByteArray(), true);
    }

    private NodeFailure undecodable(Exception cause) {
        return new NodeFailure(
                "cannot decode " + file + " (" + Causes.of(cause) + "). It must be a whole MP4 or MOV file of"
                        + " progressive 8-bit H.264, or MJPEG; convert it with: ffmpeg -i IN -q:v 3 OUT.mjpeg",
                cause);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
