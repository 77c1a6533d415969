package io.tracklight.benchmarks.workload;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tracklight.benchmarks.job.Fence;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a generated fence set as GeoJSON, with the same two attributes as the counties. */
final class FenceWriter {
    private final PrintWriter out;
    private int count;

    private FenceWriter(PrintWriter out) {
        this.out = out;
    }

    static void write(FenceSet set, int shrink, Path file) throws IOException {
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.print("{\"type\":\"FeatureCollection\",\"features\":[\n");
            set.generate(shrink, new FenceWriter(out)::feature);
            out.print("]}\n");
            if (out.checkError()) {
                throw new IOException("could not write " + file);
            }
        }
    }

    private void feature(double[] ring) {
        out.print(count++ == 0 ? "" : ",\n");
        out.print("{\"type\":\"Feature\",\"properties\":{\"" + Fence.ID_PROPERTY + "\":\"fence-" + count + "\",\""
                + Fence.NAME_PROPERTY + "\":\"Area " + count
                + "\"},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[");
        for (int i = 0; i < ring.length; i += 2) {
            out.print(vertex(ring, i) + ",");
        }
        out.print(vertex(ring, 0) + "]]}}");
    }

    private static String vertex(double[] ring, int i) {
        return "[" + degrees(ring[i]) + "," + degrees(ring[i + 1]) + "]";
    }

    private static String degrees(double value) {
        return NumberOutput.toString(Math.rint(value * 1e7) / 1e7, true);
    }
}
