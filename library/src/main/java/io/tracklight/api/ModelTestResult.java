package io.tracklight.api;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.modeltest.ModelTests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * How one test in a {@code *.test.json} file has ended. The tests run as in {@code tracklight test}, with the nodes on the
 * class path and without Storm. Under JUnit:
 *
 * <pre>{@code
 * return ModelTestResult.of(Path.of("models")).stream().map(test -> dynamicTest(test.name(), test::assertPassed));
 * }</pre>
 *
 * @param name the test's, after its file and line
 * @param report how the output differs from what was expected, or what is wrong with the test; empty if it passed
 */
public record ModelTestResult(String name, boolean passed, String report) {

    /**
     * Runs the tests of a file, or of all test files in and under a folder.
     *
     * @throws IOException if there are none
     */
    public static List<ModelTestResult> of(Path path) throws IOException {
        List<Path> files = ModelTests.find(path);
        if (files.isEmpty()) {
            throw new IOException("there is no *.test.json in " + path);
        }
        ModelTests tests = new ModelTests(CompileOptions.defaults(), false);
        return files.stream()
                .flatMap(file -> tests.run(file).stream())
                .map(outcome -> new ModelTestResult(
                        outcome.file() + ":" + outcome.line() + " " + outcome.name(),
                        outcome.isGood(),
                        String.join("\n", outcome.report())))
                .toList();
    }

    /** Throws an {@link AssertionError} with the report unless the test has passed. */
    public void assertPassed() {
        if (!passed) {
            throw new AssertionError(name + "\n" + report);
        }
    }
}
