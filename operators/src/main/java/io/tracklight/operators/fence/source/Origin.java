package io.tracklight.operators.fence.source;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Where a running model finds one item of {@code connection.info}. For one thread, except {@link #close}. */
interface Origin extends Closeable {
    /** Looks at the source, and returns what stays the same for as long as its content does. */
    Object version() throws IOException;

    /** What to read, as of the last look. */
    Path path();

    @Override
    default void close() throws IOException {}

    /** A file that changes in place, with those beside it that differ only in their extension. */
    record File(Path path) implements Origin {
        @Override
        public Object version() throws IOException {
            String name = String.valueOf(path.getFileName());
            String stem = name.substring(0, name.lastIndexOf('.') + 1);
            boolean hasParts = name.matches("(?i).*\\.(shp|ud[bd])");
            Map<Path, Object> stamps = new HashMap<>(Map.of(path, stamp(path)));
            // SQLite keeps recent edits in a log beside the file.
            try (DirectoryStream<Path> parts =
                    Files.newDirectoryStream(path.toAbsolutePath().resolveSibling(""), part -> {
                        String other = String.valueOf(part.getFileName());
                        return other.equals(name + "-wal")
                                || (hasParts && other.regionMatches(true, 0, stem, 0, stem.length()));
                    })) {
                for (Path part : parts) {
                    stamps.put(part, stamp(part));
                }
            }
            return stamps;
        }

        private static Object stamp(Path file) throws IOException {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            return Arrays.asList(found.size(), found.lastModifiedTime(), found.fileKey());
        }
    }
}
