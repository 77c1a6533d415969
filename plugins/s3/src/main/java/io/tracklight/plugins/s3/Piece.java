package io.tracklight.plugins.s3;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One object of a file. An object cannot grow, so a file is the object of its own name and any number of others, named
 * {@code FILE~OFFSET}. Pieces may overlap, and then agree.
 */
record Piece(String name, long start, long end) {
    /** On the first object of a file that may have others; the value is the version of this layout. */
    static final Map<String, String> IN_PIECES = Map.of("tracklight-pieces", "1");

    private static final int DIGITS = 16;
    private static final Pattern SUFFIX = Pattern.compile("~\\p{XDigit}{" + DIGITS + "}$");

    static String name(String file, long start) {
        return file + "~" + HexFormat.of().toHexDigits(start);
    }

    static String fileOf(String object) {
        return SUFFIX.matcher(object).replaceFirst("");
    }

    static List<Piece> of(Bucket bucket, String file) throws IOException {
        List<Piece> pieces = bucket.list(file, false).stream()
                .filter(item -> fileOf(item.name()).equals(file))
                .map(item -> {
                    long start = item.name().equals(file)
                            ? 0
                            : HexFormat.fromHexDigitsToLong(item.name().substring(file.length() + 1));
                    return new Piece(item.name(), start, start + item.size());
                })
                .toList();
        if (pieces.isEmpty()) {
            throw new NoSuchFileException(file);
        }
        return pieces;
    }
}
