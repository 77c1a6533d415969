package io.tracklight.cli;

import static java.util.Objects.requireNonNull;

import io.tracklight.cli.terminal.Terminal;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.modeltest.JunitReport;
import io.tracklight.compiler.modeltest.ModelTests;
import io.tracklight.compiler.modeltest.Outcome;
import io.tracklight.compiler.report.Printable;
import io.tracklight.compiler.report.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Runs model tests: the real node logic, without Storm or a network.")
final class TestCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Test files, or folders to search for *.test.json.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--record", description = "Writes what comes out into the tests, as the expected records.")
    boolean record;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also writes the results there, as JUnit XML.")
    @Nullable
    Path junit;

    @Option(names = "--map-path", paramLabel = "FROM=TO", description = "Replaces the start of paths in the models.")
    Map<String, String> mapPaths = new LinkedHashMap<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Gives $${NAME} a value, unless a test does.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Override
    int execute() throws IOException {
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : paths) {
            List<Path> found = ModelTests.find(path);
            if (found.isEmpty()) {
                throw new IOException("there is no *.test.json in " + path);
            }
            found.forEach(file -> files.add(file.normalize()));
        }
        ModelTests tests =
                new ModelTests(CompileOptions.defaults().withMapPaths(mapPaths).withVariables(variables), record);
        List<Outcome> outcomes = new ArrayList<>();
        for (Path file : files) {
            System.out.println(Printable.of(file.toString()));
            for (Outcome outcome : tests.run(file)) {
                outcomes.add(outcome);
                print(outcome);
            }
        }
        System.out.println(tally(outcomes));
        if (junit != null) {
            Path folder = requireNonNull(junit.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(junit, JunitReport.of(outcomes));
        }
        return outcomes.stream().allMatch(Outcome::isGood) ? SUCCESS : FAILURE;
    }

    private static void print(Outcome outcome) {
        Terminal terminal = Terminal.current();
        boolean colours = terminal.colours() && terminal.output() == Terminal.Output.TERMINAL;
        String status = outcome.isGood()
                ? Style.GOOD.paint(word(outcome.status()), colours)
                : Style.ERROR.paint(outcome.status().name(), colours);
        String place = outcome.isGood() ? "" : " (" + outcome.file() + ":" + outcome.line() + ")";
        System.out.println("  " + status + "  " + Printable.of(outcome.name() + place));
        outcome.report().forEach(line -> System.out.println("      " + line));
    }

    private static String tally(List<Outcome> outcomes) {
        return outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::status, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + word(count.getKey()))
                .collect(Collectors.joining(", "));
    }

    private static String word(Outcome.Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }
}
