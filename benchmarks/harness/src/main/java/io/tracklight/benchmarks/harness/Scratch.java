package io.tracklight.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A new folder in {@code benchmarks/data}, removed when it is closed. */
public final class Scratch implements AutoCloseable {
    private final Path folder;

    public Scratch(Path checkout) throws IOException {
        Path data = checkout.resolve("benchmarks/data");
        folder = Files.createTempDirectory(Files.exists(data) ? data : Files.createDirectory(data), "scratch");
    }

    /** An empty folder with that name, in place of any earlier one. */
    public Path emptied(String name) throws IOException {
        delete(folder.resolve(name));
        return Files.createDirectory(folder.resolve(name));
    }

    @Override
    public void close() throws IOException {
        delete(folder);
    }

    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
