package io.tracklight.compiler.plan;

import io.tracklight.compiler.pack.ModelPacker;
import io.tracklight.model.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** The files that a sketch may open. */
public record Confinement(Predicate<Path> mayOpen) {
    private static final String ENDING = " is hidden or outside the studio's folder, so the editor does not open it";

    static String refusal(String quotedPath) {
        return quotedPath + ENDING;
    }

    /** Whether the diagnostic says only that a file was left unopened, which a run would open. */
    public static boolean explains(Diagnostic diagnostic) {
        return diagnostic.message().endsWith(ENDING);
    }

    /** Whether the file and its sidecars may be opened. */
    boolean allows(Path file) {
        try {
            return mayOpen.test(file)
                    && (!Files.exists(file)
                            || ModelPacker.partsOf(file).stream().allMatch(mayOpen));
        } catch (IOException sidecarsUnknown) {
            return false;
        }
    }
}
