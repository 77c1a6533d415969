package io.tracklight.benchmarks;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Contender;
import io.tracklight.benchmarks.harness.Contest;
import io.tracklight.benchmarks.harness.Machine;
import io.tracklight.benchmarks.harness.Scratch;
import io.tracklight.benchmarks.report.Chart;
import io.tracklight.benchmarks.report.Reading;
import io.tracklight.benchmarks.report.Report;
import io.tracklight.benchmarks.report.Results;
import io.tracklight.benchmarks.report.Target;
import io.tracklight.benchmarks.soak.Soak;
import io.tracklight.benchmarks.workload.DataFolder;
import io.tracklight.benchmarks.workload.Workload;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run}. The report goes to standard output, and progress to standard error. */
@Command(
        name = "benchmarks/run",
        description =
                "Checks that Tracklight and its peers write the same records, times them, and reports all saved rounds.",
        sortOptions = false)
public final class Benchmark implements Callable<Integer> {
    private static final String ALL = "all";
    private static final String TARGETS = "targets";
    private static final Duration QUICK_SOAK = Duration.ofSeconds(3);

    private final Path checkout =
            Path.of(System.getProperty("tracklight.root", "")).toAbsolutePath();

    @Option(
            names = "--workloads",
            split = ",",
            paramLabel = "NAME",
            description = "Names, or targets for those that have one. Default: all.")
    List<String> workloads = List.of(ALL);

    @Option(
            names = "--contenders",
            split = ",",
            paramLabel = "NAME",
            description = "Names; flink means flink-1 and flink-2. Default: all that run the workload.")
    List<String> contenders = List.of(ALL);

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description =
                    "Rounds to add; 0 only checks the outputs and generates the inputs. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--scale", paramLabel = "X", description = "Multiplies the seconds measured. Default: 1.")
    double scale = 1;

    @Option(names = "--checked", description = "Does not compare the outputs, as an earlier sitting has.")
    boolean checked;

    @Option(names = "--quick", description = "Only checks that the outputs agree, on a small input.")
    boolean quick;

    @Option(
            names = "--results",
            paramLabel = "FILE",
            description = "Where rounds are saved. Default: benchmarks/results.jsonl.")
    Path resultsFile = checkout.resolve("benchmarks/results.jsonl");

    @Option(names = "--report", description = "Runs nothing, and reports the saved rounds.")
    boolean reportOnly;

    @Option(
            names = "--chart",
            paramLabel = "FILE",
            description = "Where the SVG chart goes. Default: benchmarks/results.svg.")
    Path chart = checkout.resolve("benchmarks/results.svg");

    @Option(names = "--soak", paramLabel = "MINUTES", description = "Runs the soak in place of the workloads.")
    @Nullable
    Integer soakMinutes;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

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
    public Integer call() throws Exception {
        List<String> unknown = Stream.concat(
                        workloads.stream()
                                .filter(name -> !name.equals(TARGETS)
                                        && !workloadNames().contains(name)),
                        contenders.stream().filter(name -> !contenderNames().contains(name)))
                .filter(name -> !name.equals(ALL))
                .toList();
        if (!unknown.isEmpty()) {
            System.err.println("error: no workload or contender is called " + unknown.get(0) + "; see --help");
            return ExitCode.USAGE;
        }
        if (rounds < 0 || !(scale >= 0.1)) {
            System.err.println("error: --rounds must be 0 or more, and --scale 0.1 or more");
            return ExitCode.USAGE;
        }
        try (Scratch scratch = new Scratch(checkout)) {
            if (soakMinutes != null) {
                Soak.run(checkout, scratch, Duration.ofMinutes(soakMinutes));
                return ExitCode.OK;
            }
            Results results = new Results(resultsFile);
            boolean sound = reportOnly || runWorkloads(scratch, results);
            if (quick && workloads.contains(ALL)) {
                Soak.run(checkout, scratch, QUICK_SOAK);
            } else if (!quick && (reportOnly || rounds > 0)) {
                report(results);
            }
            return sound ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (BenchmarkFailure e) {
            System.err.println("error: " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    /** One workload's failure does not keep the others from running. */
    private boolean runWorkloads(Scratch scratch, Results results) throws Exception {
        boolean sound = true;
        for (Workload workload : Workload.ALL) {
            List<Contender> lineup = lineup(workload);
            if (isChosen(workload) && !lineup.isEmpty() && canRun(workload)) {
                Instant start = Instant.now();
                try (Contest contest = Contest.of(workload, checkout, scratch)) {
                    String agreement = checked ? "not compared" : contest.checkAgreement(lineup, quick);
                    if (!quick) {
                        contest.prepare(scale);
                        time(workload, contest, lineup, results);
                    }
                    System.err.println(workload.name() + ": " + agreement + " ("
                            + Duration.between(start, Instant.now()).toSeconds() + " s)");
                } catch (BenchmarkFailure | ConditionTimeoutException e) {
                    System.err.println("error: " + workload.name() + ": " + e.getMessage());
                    sound = false;
                }
            }
        }
        return sound;
    }

    /** Contenders take turns within a round, so that a slow spell of the machine falls on all of them. */
    private void time(Workload workload, Contest contest, List<Contender> lineup, Results results) throws Exception {
        String setting = Machine.describe() + "; revision " + System.getProperty("tracklight.revision")
                + (new DataFolder(checkout).hasRealCounties() ? "" : "; generated counties");
        for (int round = 1; round <= rounds; round++) {
            String began = Instant.now().toString();
            for (Contender contender : lineup) {
                if (contenders.contains(contender.label()) || !results.isOutclassed(workload.name(), contender)) {
                    System.err.println(
                            workload.name() + ": round " + round + " of " + rounds + ", " + contender.label());
                    results.add(new Reading(
                            Reading.VERSION,
                            setting,
                            workload.name(),
                            began,
                            contender,
                            contest.measureFromMemory(contender, scale)));
                }
            }
        }
    }

    private void report(Results results) throws IOException {
        Report report = new Report(results);
        Workload.ALL.stream().filter(this::isChosen).map(report::details).forEach(System.out::print);
        System.out.print(report.targets());
        Files.writeString(chart, Chart.svg(results));
    }

    private boolean isChosen(Workload workload) {
        return workloads.contains(ALL)
                || workloads.contains(workload.name())
                || (workloads.contains(TARGETS) && Target.existsFor(workload.name()));
    }

    private boolean canRun(Workload workload) {
        if (workload.input().shape().isReal() && !new DataFolder(checkout).hasRealCounties()) {
            System.err.println(workload.name() + ": skipped, as ../shared/data is absent");
            return false;
        }
        if (workload.kind() == Workload.Kind.CLUSTER && !StormDaemons.isIsolated()) {
            String need = "needs a network namespace (unshare, ip, and the right to use them)";
            if ("true".equals(System.getenv("CI"))) {
                throw new BenchmarkFailure("the cluster " + need);
            }
            System.err.println(workload.name() + ": skipped, as it " + need);
            return false;
        }
        return true;
    }

    /** Flink's two parallelisms run the same code, so the quick check takes both only on the main workload. */
    private List<Contender> lineup(Workload workload) {
        return Contender.of(workload).stream()
                .filter(contender ->
                        Stream.of(ALL, contender.label(), contender.family).anyMatch(contenders::contains))
                .filter(contender ->
                        !quick || contender != Contender.FLINK_1 || workload.kind() == Workload.Kind.EVERY_PEER)
                .toList();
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
