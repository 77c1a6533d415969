package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.DataFolder;
import io.tracklight.benchmarks.workload.FenceSet;
import io.tracklight.benchmarks.workload.Input;
import io.tracklight.benchmarks.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One workload with the servers that it needs: runs a contender to see its records, or to measure it. */
public abstract class Contest implements AutoCloseable {
    static final String NULL_DEVICE = "/dev/null";

    private static final int MOST_MEGABYTES_FROM_DISK = 50;

    /** Enough positions of each object that it crosses borders. */
    private static final int CHECKED_EVENTS_PER_OBJECT = 40;

    final Workload workload;
    final Launcher launcher;
    private final DataFolder data;

    Contest(Workload workload, Launcher launcher) {
        this.workload = workload;
        this.launcher = launcher;
        data = new DataFolder(launcher.checkout());
    }

    public static Contest of(Workload workload, Path checkout, Scratch scratch) throws Exception {
        Launcher launcher = new Launcher(checkout, scratch);
        return switch (workload.kind()) {
            case EVERY_PEER, FLINK, ITSELF, ITS_NOISE_OPTIONS, TEN_LINES -> new FileContest(workload, launcher);
            case KAFKA -> new KafkaContest(workload, launcher);
            case CLUSTER -> new ClusterContest(workload, launcher);
            case SOCKETS -> new SocketContest(workload, launcher);
            case COMMAND -> new CommandContest(workload, launcher);
        };
    }

    /** One round. The scale multiplies the seconds measured, and the input with them. */
    public abstract Map<Measure, Double> measure(Contender contender, double scale) throws Exception;

    /** Has the contender do that job between files, by this contest's route, and leave its records in the output. */
    abstract void deliver(Contender contender, Trial trial) throws Exception;

    /** Says how many records agreed, or fails with the first that does not. */
    public String checkAgreement(List<Contender> contenders, boolean quick) throws Exception {
        Trial trial = sample(quick);
        Contender first = contenders.get(0);
        Output expected = output(first, trial);
        if (expected.records() == 0) {
            throw new BenchmarkFailure(first.label() + " wrote no record on " + workload.name());
        }
        for (Contender contender : contenders.subList(1, contenders.size())) {
            Output output = output(contender, trial);
            if (contender == Contender.TRACKLIGHT_NOISE_OPTIONS) {
                return "the options change the records, so they were only counted: " + output.records() + " with them, "
                        + expected.records() + " without";
            }
            Optional<String> difference = expected.differenceFrom(output);
            if (difference.isPresent()) {
                throw new BenchmarkFailure(first.label() + " and " + contender.label() + " differ on " + workload.name()
                        + " at " + difference.get());
            }
        }
        String names =
                String.join(", ", contenders.stream().map(Contender::label).toList());
        return contenders.size() == 1
                ? "only " + names + " ran, so no outputs were compared"
                : "the same " + expected.records() + " records from " + names;
    }

    /** Writes the inputs that are missing, which a timed sitting should not have to wait for. */
    public void prepare(double scale) throws IOException {
        trial(timedInput(scale), 1, NULL_DEVICE);
    }

    @Override
    public void close() throws IOException {}

    Input timedInput(double scale) {
        Input input = workload.input();
        return input.with(input.objects(), Math.round((double) input.events() * Math.max(1, scale)));
    }

    /** A {@code shrink} of n divides the size of the two huge fence sets by n squared. */
    Trial trial(Input input, int shrink, String output) throws IOException {
        FenceSet fences = workload.steps().fences();
        return new Trial(
                workload,
                data.positions(input).toString(),
                fences == null ? null : data.fences(fences, shrink),
                output);
    }

    /** Brings the input into the page cache. A virtual machine may drop idle pages, so this comes before every run. */
    static void cache(Trial trial) throws IOException {
        ByteBuffer block = ByteBuffer.allocateDirect(1 << 20);
        try (FileChannel file = FileChannel.open(Path.of(trial.input()))) {
            while (file.read(block) >= 0) {
                block.clear();
            }
        }
    }

    /** Measures once more if the system dropped the input from its cache meanwhile, since that timed the disk. */
    public Map<Measure, Double> measureFromMemory(Contender contender, double scale) throws Exception {
        Map<Measure, Double> figures = measure(contender, scale);
        return figures.getOrDefault(Measure.DISK, 0.0) > MOST_MEGABYTES_FROM_DISK ? measure(contender, scale) : figures;
    }

    /** For runs that never end by themselves: the size of what the loop writes for that job, in lines. */
    long expectedRecords(Trial trial) throws IOException, InterruptedException {
        Path output = launcher.scratch().emptied("expected").resolve("records");
        launcher.start(Contender.LOOP, trial.between(trial.input(), output.toString()))
                .awaitExit();
        return Files.readAllLines(output).size();
    }

    private Trial sample(boolean quick) throws IOException {
        boolean bulky = workload.steps().fences() == FenceSet.OVERLAPPING
                || workload.input().shape().extraColumns > 0;
        int objects = (quick ? 500 : 5000) / (bulky ? 10 : 1);
        // A real recording is taken more than once, since it does not shrink.
        long events = workload.input().shape().isReal() ? 30_000 : (long) objects * CHECKED_EVENTS_PER_OBJECT;
        return trial(workload.input().with(objects, events), quick ? 10 : 1, NULL_DEVICE);
    }

    private Output output(Contender contender, Trial trial) throws Exception {
        Path file = launcher.scratch().emptied("output").resolve("records");
        deliver(contender, trial.between(trial.input(), file.toString()));
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            return Output.read(workload.steps().output(), lines);
        }
    }
}
