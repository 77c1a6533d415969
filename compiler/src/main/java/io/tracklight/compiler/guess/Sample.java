package io.tracklight.compiler.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.FeatureType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file, as text by column.
 *
 * @param reader the keys of the {@code reader} that reads it
 * @param geometryType the {@code featureType} of GeoJSON features; null where a position can only be in the columns
 */
record Sample(
        Map<String, Object> reader,
        List<Column> columns,
        boolean decimalComma,
        @Nullable FeatureType geometryType) {
    private static final int MOST_BYTES = 8 << 20;

    /**
     * One column, with an empty text where a record has no value.
     *
     * @param nested whether it holds arrays, or values of several JSON types
     */
    record Column(String name, String source, List<String> values, boolean nested) {
        List<String> given() {
            return values.stream().filter(value -> !value.isEmpty()).toList();
        }
    }

    static Sample read(Path file, Charset charset, Consumer<String> guesses) throws IOException {
        byte[] bytes;
        try (InputStream raw = Files.newInputStream(file);
                InputStream in =
                        file.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            bytes = in.readNBytes(MOST_BYTES);
        }
        boolean whole = bytes.length < MOST_BYTES;
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, whole);
        if (result.isError()) {
            throw new IOException(file + " is not " + charset + " text; name its encoding with --charset");
        }
        Sample sample = of(decoded.flip().toString(), whole, file.toString(), guesses);
        if (!charset.equals(UTF_8)) {
            sample.reader.put("charset", charset.name());
        }
        return sample;
    }

    /** Reads text, whose last line may be cut short unless it is {@code whole}. */
    static Sample of(String records, boolean whole, String origin, Consumer<String> guesses) throws IOException {
        String text = records.replace("\uFEFF", "");
        boolean json =
                text.stripLeading().startsWith("{") || text.stripLeading().startsWith("[");
        Sample sample = json
                ? JsonSample.read(text, guesses)
                : CsvSample.read(whole ? text : text.substring(0, text.lastIndexOf('\n') + 1), guesses);
        if (sample.columns.isEmpty() || sample.columns.get(0).values.isEmpty()) {
            throw new IOException(origin + " has no records to learn from");
        }
        return sample;
    }
}
