package io.tracklight.plugins.video;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;

/** Real images that can be told apart by a comment. */
final class Jpegs {
    private static final byte[] NOISE = noise();

    private Jpegs() {}

    private static byte[] noise() {
        BufferedImage image = new BufferedImage(48, 48, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 48, 48, new SplittableRandom(1).ints(48 * 48).toArray(), 0, 48);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "jpeg", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    static byte[] saying(String comment) {
        return holding(comment.getBytes(UTF_8));
    }

    static byte[] holding(byte[] comment) {
        return ByteBuffer.allocate(NOISE.length + comment.length + 4)
                .put(NOISE, 0, 2)
                .putShort((short) 0xFFFE)
                .putShort((short) (comment.length + 2))
                .put(comment)
                .put(NOISE, 2, NOISE.length - 2)
                .array();
    }

    static String comment(byte[] jpeg) {
        return new String(jpeg, 6, ByteBuffer.wrap(jpeg).getChar(4) - 2, UTF_8);
    }

    static BufferedImage decode(byte[] jpeg) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(jpeg));
    }
}
