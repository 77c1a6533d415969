package io.tracklight.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * One model as a plain value, which can travel to a worker.
 *
 * @param file as the user named it
 * @param folder absolute; where the model's relative paths start
 */
public record ModelText(String file, String folder, String text) implements Serializable {
    private static final int MAX_MEGABYTES = 16;

    /** Reads a file of UTF-8. Every failure has a message for the user, in the words of {@code Causes.of}. */
    public static ModelText read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, not a model");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_MEGABYTES << 20);
            if (in.read() >= 0) {
                throw new IOException(file + " is over " + MAX_MEGABYTES + " MB, which is too large for a model");
            }
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            return new ModelText(
                    file.toString(),
                    folder.toRealPath().toString(),
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not UTF-8 text: save it as UTF-8", e);
        }
    }

    /** The file's name without its folder and extension. */
    public String stem() {
        String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** The text may hold secrets. */
    @Override
    public String toString() {
        return file;
    }
}
