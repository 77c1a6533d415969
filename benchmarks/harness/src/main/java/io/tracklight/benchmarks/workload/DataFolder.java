package io.tracklight.benchmarks.workload;

import io.tracklight.benchmarks.job.Fence;
import io.tracklight.benchmarks.job.FenceTree;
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
    private final Path shared;
    private final Path realCounties;

    private interface Generator {
        void write(Path file) throws IOException;
    }

    public DataFolder(Path checkout) {
        folder = checkout.resolve("benchmarks/data/v" + VERSION);
        shared = checkout.resolve("../shared/data").normalize();
        realCounties = shared.resolve("fences/us_counties.geojson");
    }

    public boolean hasRealCounties() {
        return Files.exists(realCounties);
    }

    public Path fences(FenceSet set, int shrink) throws IOException {
        if (set == FenceSet.COUNTIES && hasRealCounties()) {
            return realCounties;
        }
        if (set == FenceSet.ZIP_CODES) {
            // With the attribute names that the peers know.
            return cached(
                    "fences-zip-codes.geojson",
                    file -> Files.writeString(
                            file,
                            Files.readString(shared.resolve("fences/austin_zip_codes.geojson"))
                                    .replace("\"zipcode\":", '"' + Fence.ID_PROPERTY + "\":")
                                    .replace("\"name\":", '"' + Fence.NAME_PROPERTY + "\":")));
        }
        return cached("fences-" + set + "-" + shrink + ".geojson", file -> FenceWriter.write(set, shrink, file));
    }

    public Path positions(Input input) throws IOException {
        String length = input.events() + "-events." + input.format();
        if (input.shape().isReal()) {
            return cached(
                    input.shape() + "-" + length, file -> RealTracks.write(input, shared.resolve("tracks"), file));
        }
        String land = fences(FenceSet.COUNTIES, 1).toString();
        String shape = input.shape() == Input.Shape.WALKS ? "" : input.shape() + "-";
        return cached(
                (hasRealCounties() ? "us-" : "generated-") + shape + input.objects() + "-objects-" + length,
                file -> new Walks(FenceTree.of(land), input).write(file));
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
