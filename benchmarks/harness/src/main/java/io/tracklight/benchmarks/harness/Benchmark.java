package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.DataFolder;
import io.tracklight.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run}. The report goes to standard output, and progress to standard error. */
@Command(
        name = "benchmarks/run",
        description = "Checks that Tracklight and its peers write the same records, then times them.",
        sortOptions = false)
public final class Benchmark implements Callable<Integer> {
    private static final String ALL = "all";

    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Names, or all. Default: main.")
    List<String> workloads = List.of("main");

    @Option(
            names = "--contenders",
            split = ",",
            paramLabel = "NAME",
            description = "Names; flink means flink-1 and flink-2. Default: all that run the workload.")
    List<String> contenders = List.of(ALL);

    @Option(names = "--rounds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--scale", paramLabel = "X", description = "Multiplies the events measured. Default: 1.")
    double scale = 1;

    @Option(names = "--quick", description = "Only checks that the outputs agree, on a small input.")
    boolean quick;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    private final Path checkout =
            Path.of(System.getProperty("tracklight.root", "")).toAbsolutePath();

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Benchmark());
        command.getCommandSpec()
                .usageMessage()
                .footer(
                        "Workloads: " + String.join(", ", workloadNames()),
                        "Contenders: " + String.join(", ", contenderNames()));
        System.exit(command.execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> unknown = Stream.concat(unknown(workloads, workloadNames()), unknown(contenders, contenderNames()))
                .toList();
        if (!unknown.isEmpty()) {
            System.err.println("error: no workload or contender is called " + unknown.get(0) + "; see --help");
            return CommandLine.ExitCode.USAGE;
        }
        if (rounds < 1 || !(scale > 0)) {
            System.err.println("error: --rounds and --scale must be above 0");
            return CommandLine.ExitCode.USAGE;
        }
        if (!quick) {
            System.out.println(Machine.describe() + ".");
            System.out.println("Median (least to most) of " + rounds + " rounds at scale " + scale + ", with "
                    + (new DataFolder(checkout).hasRealCounties() ? "real" : "generated") + " counties.");
        }
        int status = CommandLine.ExitCode.OK;
        for (Workload workload : Workload.ALL) {
            if (workloads.contains(ALL) || workloads.contains(workload.name())) {
                try {
                    System.out.println("\n### " + workload.name() + "\n\n" + outcome(workload));
                } catch (BenchmarkFailure e) {
                    System.err.println("error: " + e.getMessage());
                    status = CommandLine.ExitCode.SOFTWARE;
                }
            }
        }
        return status;
    }

    private String outcome(Workload workload) throws IOException, InterruptedException {
        List<Contender> chosen = Contender.of(workload).stream()
                .filter(contender ->
                        Stream.of(ALL, contender.label(), contender.family).anyMatch(contenders::contains))
                .toList();
        if (chosen.isEmpty()) {
            return "None of the chosen contenders runs this workload.";
        }
        if (!quick) {
            Usage.requireGnuTime();
        }
        Contest contest = new Contest(workload, chosen, checkout);
        String agreement = contest.checkAgreement(quick);
        return quick
                ? agreement
                : agreement + "\n\n" + contest.time(rounds, scale).markdown();
    }

    private static Stream<String> unknown(List<String> given, List<String> known) {
        return given.stream().filter(name -> !name.equals(ALL) && !known.contains(name));
    }

    private static List<String> workloadNames() {
        return Workload.ALL.stream().map(Workload::name).toList();
    }

    private static List<String> contenderNames() {
        return Arrays.stream(Contender.values())
                .flatMap(contender -> Stream.of(contender.family, contender.label()))
                .distinct()
                .toList();
    }
}
