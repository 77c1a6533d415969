package io.tracklight.compiler.modeltest;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.report.DiagnosticRenderer;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs files of model tests.
 *
 * @param options for compiling the models; a test's own variables and paths win
 * @param record whether to write what comes out into the tests, where it differs from what they expect
 */
public record ModelTests(CompileOptions options, boolean record) {
    /** A file itself, or the test files in and under a folder, leaving out hidden folders. */
    public static List<Path> find(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            }
            String name = String.valueOf(path.getFileName());
            return List.of(path.resolveSibling(name.replaceFirst("\\.streaming$", TestFile.SUFFIX)));
        }
        List<Path> found = new ArrayList<>();
        try (Stream<Path> entries = Files.list(path)) {
            for (Path entry : entries.sorted().toList()) {
                String name = String.valueOf(entry.getFileName());
                if (!name.startsWith(".")
                        && (name.endsWith(TestFile.SUFFIX) || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))) {
                    found.addAll(find(entry));
                }
            }
        }
        return found;
    }

    /** Runs the tests of one file. A problem with the file itself is an outcome too. */
    public List<Outcome> run(Path path) {
        Diagnostics diagnostics = new Diagnostics();
        List<String> problems;
        try {
            Optional<TestFile> file = TestFile.read(path, diagnostics);
            if (file.isPresent()) {
                return run(file.get());
            }
            problems = render(diagnostics.all());
        } catch (IOException e) {
            problems = List.of(Causes.of(e));
        }
        return List.of(new Outcome(path, 1, "the file", Outcome.Status.BROKEN, problems, Duration.ZERO));
    }

    private List<Outcome> run(TestFile file) throws IOException {
        List<ModelText> models = new ArrayList<>();
        for (Path model : file.models()) {
            models.add(ModelText.read(model));
        }
        Map<Map<String, String>, Compilation> compiled = new HashMap<>();
        Recording recording = record ? new Recording(file) : null;
        List<Outcome> outcomes = new ArrayList<>();
        for (TestCase test : file.tests()) {
            Compilation compilation = compiled.computeIfAbsent(
                    test.variables(), variables -> ModelCompiler.compile(models, options(file, variables)));
            outcomes.add(run(file, test, compilation, recording));
        }
        if (recording != null) {
            recording.save();
        }
        return outcomes;
    }

    private CompileOptions options(TestFile file, Map<String, String> own) {
        Map<String, String> variables = new HashMap<>(options.variables());
        variables.putAll(own);
        Map<String, String> paths = new HashMap<>(options.mapPaths());
        file.mapPaths()
                .forEach((from, to) -> paths.put(
                        from, file.path().toAbsolutePath().resolveSibling(to).toString()));
        return options.withVariables(variables).withMapPaths(paths);
    }

    private static Outcome run(TestFile file, TestCase test, Compilation compilation, @Nullable Recording recording) {
        long start = System.nanoTime();
        Outcome.Status status = Outcome.Status.BROKEN;
        List<String> report = render(compilation.errors());
        Plan plan = compilation.plan().orElse(null);
        if (plan != null) {
            Diagnostics mistakes = new Diagnostics();
            try {
                report = new Trial(test, plan, mistakes).run(recording);
                if (mistakes.errorCount() > 0) {
                    report = render(mistakes.all());
                } else if (report.isEmpty()) {
                    status = Outcome.Status.PASSED;
                } else {
                    status = recording == null ? Outcome.Status.FAILED : Outcome.Status.RECORDED;
                }
            } catch (IOException | UncheckedIOException | NodeFailure e) {
                report = List.of(plan.secrets().hide(Causes.of(e)));
            }
        }
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        return new Outcome(file.path(), test.json().span().line(), test.name(), status, report, time);
    }

    /** In a test file even an unknown key is an error. */
    private static List<String> render(List<Diagnostic> problems) {
        List<Diagnostic> errors = problems.stream()
                .map(each -> new Diagnostic(
                        Diagnostic.Severity.ERROR,
                        each.span(),
                        each.message().replaceFirst(" is ignored$", ""),
                        each.hint()))
                .toList();
        return new DiagnosticRenderer(false).render(errors).strip().lines().toList();
    }
}
