package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.DataFolder;
import io.tracklight.benchmarks.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some contenders on one workload. */
final class Contest {
    private static final Path NULL_DEVICE = Path.of("/dev/null");

    /** Enough positions of each object that it crosses borders. */
    private static final int CHECKED_EVENTS_PER_OBJECT = 40;

    private final Workload workload;
    private final List<Contender> contenders;
    private final DataFolder data;
    private final Launcher launcher;
    private final Path outputFile;

    Contest(Workload workload, List<Contender> contenders, Path checkout) {
        this.workload = workload;
        this.contenders = contenders;
        data = new DataFolder(checkout);
        launcher = new Launcher(checkout);
        outputFile = checkout.resolve("benchmarks/data/scratch/output");
    }

    /** Says how many records agreed, or fails with the first that does not. */
    String checkAgreement(boolean quick) throws IOException, InterruptedException {
        int objects = (int) ((quick ? 500 : 5000) * Math.min(1, workload.length()));
        Path input = data.positions(workload.input(), objects, (long) objects * CHECKED_EVENTS_PER_OBJECT);
        Trial trial = new Trial(workload, input, fences(quick ? 10 : 1), outputFile);
        if (workload.lineup() == Workload.Lineup.ITS_NOISE_OPTIONS) {
            return "The options change the records, so they were only counted: " + counts(trial) + ".";
        }
        Contender first = contenders.get(0);
        Output expected = output(first, trial);
        for (Contender contender : contenders.subList(1, contenders.size())) {
            Optional<String> difference = expected.differenceFrom(output(contender, trial));
            if (difference.isPresent()) {
                throw new BenchmarkFailure(first.label() + " and " + contender.label() + " differ on " + workload.name()
                        + " at " + difference.get());
            }
        }
        if (expected.records() == 0) {
            throw new BenchmarkFailure("no contender wrote a record on " + workload.name());
        }
        String names =
                String.join(", ", contenders.stream().map(Contender::label).toList());
        return contenders.size() == 1
                ? "Only " + names + " ran, so no outputs were compared."
                : "The same " + expected.records() + " records from " + names + ".";
    }

    private String counts(Trial trial) throws IOException, InterruptedException {
        StringJoiner counts = new StringJoiner(", ");
        for (Contender contender : contenders) {
            launcher.run(contender, trial);
            try (Stream<String> lines = Files.lines(outputFile)) {
                counts.add(lines.count() + " from " + contender.label());
            }
        }
        return counts.toString();
    }

    /** Contenders take turns within a round, so that a slow spell of the machine falls on all of them. */
    Report time(int rounds, double scale) throws IOException, InterruptedException {
        Report report = new Report();
        for (int round = 1; round <= rounds; round++) {
            for (Contender contender : contenders) {
                System.err.println(workload.name() + ": round " + round + " of " + rounds + ", " + contender.label());
                long small = contender.smallEvents(workload, scale);
                long large = contender.largeEvents(workload, scale);
                report.add(
                        contender,
                        new Round(
                                measure(contender, 10),
                                measure(contender, small),
                                measure(contender, large),
                                large - small));
            }
        }
        return report;
    }

    private Output output(Contender contender, Trial trial) throws IOException, InterruptedException {
        System.err.println(workload.name() + ": checking " + contender.label());
        launcher.run(contender, trial);
        try (BufferedReader lines = Files.newBufferedReader(outputFile)) {
            return Output.read(workload.output(), lines);
        }
    }

    private Usage measure(Contender contender, long events) throws IOException, InterruptedException {
        Path input = data.positions(workload.input(), workload.objects(), events);
        // Brings the input into the page cache, so that no contender waits for the disk.
        Files.copy(input, OutputStream.nullOutputStream());
        return launcher.measure(contender, new Trial(workload, input, fences(1), NULL_DEVICE));
    }

    private @Nullable Path fences(int shrink) throws IOException {
        return workload.fences() == null ? null : data.fences(workload.fences(), shrink);
    }
}
