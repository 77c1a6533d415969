package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Machine;
import io.tracklight.benchmarks.harness.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run-connectors}. It prints a Markdown table, a row as soon as it is measured. */
@Command(
        name = "benchmarks/run-connectors",
        description = "Times each connector beside a bare loop on its client library.",
        sortOptions = false)
public final class ConnectorBenchmark implements Callable<Integer> {
    private static final int TARGET_PERCENT = 70;

    @Option(names = "--rows", split = ",", paramLabel = "NAME", description = "Default: all.")
    List<String> names = List.of();

    @Option(names = "--rounds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--scale", paramLabel = "X", description = "Multiplies the records. Default: 1.")
    double scale = 1;

    @Option(names = "--quick", description = "Only checks that each row moves a thousand records.")
    boolean quick;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    /** A node or a bare loop. */
    private interface Contender {
        Rate.Run run(Row row, Positions positions, Path folder) throws Exception;
    }

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new ConnectorBenchmark());
        command.getCommandSpec()
                .usageMessage()
                .footer("Rows: " + Rows.all().stream().map(Row::name).collect(Collectors.joining(", ")));
        System.exit(command.execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (rounds < 1 || !(scale > 0)) {
            System.err.println("error: --rounds and --scale must be above 0");
            return CommandLine.ExitCode.USAGE;
        }
        Path checkout = Path.of(System.getProperty("tracklight.root", "")).toAbsolutePath();
        Path scratch =
                Files.createTempDirectory(Files.createDirectories(checkout.resolve("benchmarks/data")), "connectors");
        try {
            List<Row> rows = names.isEmpty()
                    ? Rows.all()
                    : names.stream().map(Rows::named).toList();
            return report(rows, new Runs(checkout, scratch), scratch);
        } catch (BenchmarkFailure e) {
            System.err.println("error: " + e.getMessage());
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            Runs.delete(scratch);
        }
    }

    private int report(List<Row> rows, Runs runs, Path scratch) throws Exception {
        List<Rate> file = quick ? List.of() : heading(runs, scratch);
        int status = CommandLine.ExitCode.OK;
        for (Row row : rows) {
            Path folder = Files.createDirectory(scratch.resolve(row.name()));
            try (row) {
                System.out.println(quick ? check(row, runs, folder) : line(row, runs, folder, file));
            } catch (BenchmarkFailure | IOException e) {
                System.err.println("error: " + row.name() + ": " + e.getMessage());
                status = CommandLine.ExitCode.SOFTWARE;
            }
            Runs.delete(folder);
        }
        return status;
    }

    private static String check(Row row, Runs runs, Path folder) throws Exception {
        Positions few = new Positions(Positions.OBJECTS);
        return row.name() + ": the node moved " + runs.node(row, few, folder).records() + " records, and the loop "
                + runs.bareLoop(row, few, folder).records();
    }

    /** Returns the file pipeline's rates. */
    private List<Rate> heading(Runs runs, Path scratch) throws Exception {
        List<Rate> file = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            file.add(rate(runs::node, new FileRow(runs), scratch));
        }
        System.out.printf(
                Locale.ROOT,
                """
                %s.
                Median of %d rounds at scale %s. The file pipeline moves %,.0f records/s, at %.2f CPU-s per million.

                | row | node | records/s | loop records/s | CPU-s per million | loop CPU-s per million | share, %% |
                | --- | --- | ---: | ---: | ---: | ---: | ---: |
                """,
                Machine.describe(),
                rounds,
                scale,
                median(file, Rate::perSecond),
                median(file, Rate::cpuSecondsPerMillion));
        return file;
    }

    private String line(Row row, Runs runs, Path folder, List<Rate> file) throws Exception {
        List<Rate> node = new ArrayList<>();
        List<Rate> loop = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            node.add(rate(runs::node, row, folder));
            loop.add(rate(runs::bareLoop, row, folder));
        }
        // A loop far faster than the file pipeline can end within the noise of its start-up.
        double loopRate = median(loop, rate -> rate.seconds() > 0 ? rate.perSecond() : Double.POSITIVE_INFINITY);
        double bar = Math.min(loopRate, median(file, Rate::perSecond));
        Spread share = Spread.of(node.stream().mapToDouble(rate -> 100 * rate.perSecond() / bar));
        return String.format(
                Locale.ROOT,
                "| %s | `%s` | %,.0f | %,.0f | %.2f | %.2f | %s%s%s |",
                row.name(),
                row.node(),
                median(node, Rate::perSecond),
                loopRate,
                median(node, Rate::cpuSecondsPerMillion),
                median(loop, Rate::cpuSecondsPerMillion),
                share.text("%.0f"),
                share.median() < TARGET_PERCENT ? ", under " + TARGET_PERCENT : "",
                median(node, Rate::seconds) < 1 ? ", too short to trust" : "");
    }

    private Rate rate(Contender contender, Row row, Path folder) throws Exception {
        int small = Math.max(1, (int) (row.records() * scale / 4 / Positions.OBJECTS)) * Positions.OBJECTS;
        return Rate.between(
                contender.run(row, new Positions(small), folder), contender.run(row, new Positions(5 * small), folder));
    }

    private static double median(List<Rate> rates, ToDoubleFunction<Rate> figure) {
        return Spread.of(rates.stream().mapToDouble(figure)).median();
    }
}
