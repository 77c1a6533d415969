package io.tracklight.benchmarks.workload;

import io.tracklight.benchmarks.job.FenceTree;
import io.tracklight.benchmarks.job.Format;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;

/** Generates each input and fence file on first use, and keeps it for later runs. */
public final class DataFolder {
    /** Raise this when a generator changes, so that no file from the old one is reused. */
    private static final int VERSION = 1;

    private final Path folder;
    private final Path realCounties;

    private interface Generator {
        void write(Path file) throws IOException;
    }

    public DataFolder(Path checkout) {
        folder = checkout.resolve("benchmarks/data/v" + VERSION);
        realCounties =
                checkout.resolve("../shared/data/fences/us_counties.geojson").normalize();
    }

    public boolean hasRealCounties() {
        return Files.exists(realCounties);
    }

    public Path fences(FenceSet set, int shrink) throws IOException {
        if (set == FenceSet.COUNTIES && hasRealCounties()) {
            return realCounties;
        }
        return cached("fences-" + set + "-" + shrink + ".geojson", file -> FenceWriter.write(set, shrink, file));
    }

    public Path positions(Format format, int objects, long events) throws IOException {
        String land = fences(FenceSet.COUNTIES, 1).toString();
        return cached(
                (hasRealCounties() ? "us-" : "generated-") + objects + "-objects-" + events + "-events." + format,
                file -> new Walks(FenceTree.of(land), objects).write(format, events, file));
    }

    private Path cached(String name, Generator generator) throws IOException {
        Path file = Files.createDirectories(folder).resolve(name.toLowerCase(Locale.ROOT));
        if (!Files.exists(file)) {
            System.err.println("generating " + file.getFileName());
            Path partial = folder.resolve(file.getFileName() + ".partial");
            Files.deleteIfExists(partial);
            generator.write(partial);
            // Otherwise the kernel would write the file back during a timed run.
            try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
            Files.move(partial, file);
        }
        return file;
    }
}
