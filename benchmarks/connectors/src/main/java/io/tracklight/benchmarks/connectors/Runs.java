package io.tracklight.benchmarks.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Scratch;
import io.tracklight.benchmarks.harness.Usage;
import io.tracklight.model.Catalog;
import io.tracklight.node.Spec;
import io.tracklight.testkit.contract.Lines;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a row's node or bare loop as a process of its own. The node's other end is a file in, or the null device out. */
final class Runs {
    private static final Pattern LISTENING = Pattern.compile("listening on \\S+:(\\d+)");
    private static final Pattern WRITTEN = Pattern.compile("([\\d,]+) written");
    private static final int LIMIT_MINUTES = 5;

    private final Path checkout;
    private final Path scratch;
    private final boolean verbose;
    private final long startNanos = System.nanoTime();
    private final Map<Staged, Row.Stage> lasting = new HashMap<>();

    private record Staged(Row row, Positions positions) {}

    Runs(Path checkout, Path scratch, boolean verbose) {
        this.checkout = checkout;
        this.scratch = scratch;
        this.verbose = verbose;
    }

    private Row.Stage stage(Row row, Positions positions, Path folder) throws Exception {
        Staged key = new Staged(row, positions);
        Row.Stage stage = lasting.get(key);
        if (stage == null) {
            stage = row.stage(positions, folder);
        }
        if (stage.lasts()) {
            lasting.put(key, stage);
        }
        return stage;
    }

    Rate.Run node(Row row, Positions positions, Path folder) throws Exception {
        Row.Stage stage = stage(row, positions, folder);
        Path work = Files.createTempDirectory(scratch, "run");
        try (Closeable end = stage.end()) {
            String own = node(row.node(), row.keys(stage.address()));
            boolean receives = row.node().endsWith("Receiver");
            String from =
                    receives ? own : node("SingleTextFileReceiver", "'filePath': '" + input(positions, folder) + "'");
            String to = receives ? node("FileSender", "'filePath': '/dev/null'") : own;
            Path model = Files.writeString(
                    work.resolve("benchmark.streaming"), """
                    {'version': 9000, 'sparkParameter': {'checkPointDir': 'state'}, 'stream': {'nodeDic': {
                      'from': {%s, 'nextNodes': ['to']}, 'to': {%s}}}}""".formatted(from, to).replace('\'', '"'));
            return run(
                    row,
                    positions,
                    work,
                    "node",
                    List.of(checkout.resolve("tracklight").toString(), "run", model.toString(), "--once"));
        } finally {
            Scratch.delete(work);
        }
    }

    Rate.Run bareLoop(Row row, Positions positions, Path folder) throws Exception {
        Row.Stage stage = stage(row, positions, folder);
        Path work = Files.createTempDirectory(scratch, "run");
        try (Closeable end = stage.end()) {
            return run(
                    row,
                    positions,
                    work,
                    "loop",
                    List.of(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:+UseParallelGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            BareLoop.class.getName(),
                            row.name(),
                            stage.address(),
                            String.valueOf(positions.count())));
        } finally {
            Scratch.delete(work);
        }
    }

    private static String node(String className, String keys) {
        Spec spec = Catalog.nodes().find(className).orElseThrow().spec();
        Map<String, String> defaults = Map.of(
                "reader", "{'className': 'CSVFormatter'}",
                "formatter", "{'className': 'CSVFormatter'}",
                "metadata", Positions.METADATA);
        return "'className': '" + className + "', " + Lines.withDefaults(spec, keys, defaults);
    }

    /** A file of those records, written at the first call. */
    static Path input(Positions positions, Path folder) throws IOException {
        Path file = folder.resolve(positions.count() + ".csv");
        if (!Files.exists(file)) {
            try (FileOutputStream out = new FileOutputStream(file.toFile())) {
                positions.writeTo(out);
                // Or the system would write it out in the middle of a timed run.
                out.getFD().sync();
            }
        }
        // Pages that have lain unused may have to come back from the disk, which is not what is timed.
        try (InputStream in = Files.newInputStream(file)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return file;
    }

    private Rate.Run run(Row row, Positions positions, Path work, String who, List<String> command) throws Exception {
        Path report = work.resolve("usage");
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Usage.recordedIn(report).stream(), command.stream())
                        .toList())
                .directory(work.toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(row.environment());
        Process process = builder.start();
        CompletableFuture<?> deadline =
                process.onExit().orTimeout(LIMIT_MINUTES, TimeUnit.MINUTES).whenComplete((ended, late) -> end(process));
        try {
            String log = follow(process, row, positions);
            Matcher written = WRITTEN.matcher(log);
            long records = written.find() ? Long.parseLong(written.group(1).replace(",", "")) : 0;
            if (process.waitFor() != 0 || records == 0 || (records != positions.count() && !row.mayDrop())) {
                throw new BenchmarkFailure(row.name() + " did not move " + positions.count() + " records:\n" + log);
            }
            Usage usage = Usage.parse(Files.readString(report));
            if (verbose) {
                System.err.printf(
                        Locale.ROOT,
                        "%4d s  %s, %s: %,d records in %.2f s and %.2f CPU-s%n",
                        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos),
                        row.name(),
                        who,
                        records,
                        usage.seconds(),
                        usage.cpuSeconds());
            }
            return new Rate.Run(records, usage);
        } finally {
            deadline.cancel(false);
            end(process);
        }
    }

    private static void end(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }

    /** Reads all that the process prints, and feeds it if it listens. */
    private static String follow(Process process, Row row, Positions positions) throws Exception {
        StringBuilder log = new StringBuilder();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                log.append(line).append('\n');
                Matcher listening = LISTENING.matcher(line);
                if (listening.find()) {
                    row.feed(Integer.parseInt(listening.group(1)), positions);
                }
            }
        }
        return log.toString();
    }
}
