package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Scratch;
import io.tracklight.node.Causes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
    private static final Row FILE = new FileRow();

    @Option(names = "--rows", split = ",", paramLabel = "NAME", description = "Default: all.")
    List<String> names = List.of();

    @Option(names = "--rounds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--scale", paramLabel = "X", description = "Multiplies the records. Default: 1.")
    double scale = 1;

    @Option(names = "--quick", description = "Only checks that each row moves a thousand records.")
    boolean quick;

    @Option(names = "--verbose", description = "Tells of each run on standard error.")
    boolean verbose;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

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
            List<Row> rows = names.isEmpty() ? Rows.all() : Rows.named(names);
            return report(rows, new Runs(checkout, scratch, verbose), scratch);
        } catch (BenchmarkFailure e) {
            System.err.println("error: " + e.getMessage());
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            Scratch.delete(scratch);
        }
    }

    private int report(List<Row> rows, Runs runs, Path scratch) throws Exception {
        Table table = quick ? null : heading(runs, scratch);
        int status = CommandLine.ExitCode.OK;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            Path folder = Files.createDirectory(scratch.resolve(row.name()));
            try {
                System.out.println(table == null ? check(row, runs, folder) : line(table, row, runs, scratch));
            } catch (Exception e) {
                System.err.println("error: " + row.name() + ": " + Causes.of(e));
                status = CommandLine.ExitCode.SOFTWARE;
            }
            Server<?> server = row.server();
            if (server != null && (i + 1 == rows.size() || rows.get(i + 1).server() != server)) {
                server.stop();
            }
            Scratch.delete(folder);
        }
        return status;
    }

    private static String check(Row row, Runs runs, Path folder) throws Exception {
        Positions few = new Positions(Positions.OBJECTS);
        return row.name() + ": the node moved " + runs.node(row, few, folder).records() + " records, and the loop "
                + runs.bareLoop(row, few, folder).records();
    }

    private Table heading(Runs runs, Path scratch) throws Exception {
        Files.createDirectory(scratch.resolve(FILE.name()));
        Table table = new Table(filePipeline(runs, scratch));
        System.out.println(table.heading(rounds, scale));
        return table;
    }

    private Rate filePipeline(Runs runs, Path scratch) throws Exception {
        Path folder = scratch.resolve(FILE.name());
        return Rate.between(runs.node(FILE, small(FILE), folder), runs.node(FILE, large(FILE), folder));
    }

    private String line(Table table, Row row, Runs runs, Path scratch) throws Exception {
        Path folder = scratch.resolve(row.name());
        if (row.hasJavaPeer()) {
            runs.bareLoop(row, small(row), folder);
        }
        List<Table.Round> timed = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            // In turns, and the loop first, so that a server which is still warming up does not flatter the node.
            Rate.Run smallLoop = runs.bareLoop(row, small(row), folder);
            Rate.Run smallNode = runs.node(row, small(row), folder);
            Rate loop = Rate.between(smallLoop, runs.bareLoop(row, large(row), folder));
            Rate node = Rate.between(smallNode, runs.node(row, large(row), folder));
            // The machine's speed drifts, so a file pipeline that may be the bar is timed in the same round.
            boolean nearFile = loop.perSecond() > table.file().perSecond() / 2;
            timed.add(new Table.Round(node, loop, nearFile ? filePipeline(runs, scratch) : table.file()));
        }
        return table.line(row, timed);
    }

    private Positions small(Row row) {
        return new Positions(Math.max(1, (int) (row.records() * scale / 2 / Positions.OBJECTS)) * Positions.OBJECTS);
    }

    private Positions large(Row row) {
        return new Positions(3 * small(row).count());
    }
}
