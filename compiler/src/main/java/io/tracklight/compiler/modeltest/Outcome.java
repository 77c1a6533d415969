package io.tracklight.compiler.modeltest;

import io.tracklight.compiler.report.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What came of one test, or of a file that cannot be read.
 *
 * @param line where the test starts in its file
 * @param report the difference or the problems, safe for a terminal
 */
public record Outcome(Path file, int line, String name, Status status, List<String> report, Duration time) {
    /** How a test ended. */
    public enum Status {
        PASSED,
        /** Its expected records were written anew. */
        RECORDED,
        FAILED,
        /** The test or its model has a mistake, so nothing was compared. */
        BROKEN
    }

    public Outcome {
        report = report.stream().map(Printable::of).toList();
    }

    public boolean isGood() {
        return status == Status.PASSED || status == Status.RECORDED;
    }
}
