package io.tracklight.compiler;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What adapts models without an edit. A plain value, which can travel to a worker.
 *
 * @param name {@code --name}
 * @param checkpointDir {@code --checkpoint-dir}
 * @param bind {@code --bind}
 * @param mapPaths {@code --map-path}: what a path starts with, and what takes its place
 * @param variables {@code --set}
 * @param environment where a variable that is not set comes from
 * @param workingFolder absolute; where the relative paths of these options start
 * @param cluster whether the topology is for a cluster, which needs shared state and explicit listening addresses
 * @param packedCopies for a path in {@link Compilation#packedFiles()}, the local copy to read in its place
 */
public record CompileOptions(
        @Nullable String name,
        @Nullable String checkpointDir,
        @Nullable String bind,
        Map<String, String> mapPaths,
        Map<String, String> variables,
        Map<String, String> environment,
        boolean once,
        String workingFolder,
        boolean cluster,
        Map<String, String> packedCopies)
        implements Serializable {

    public CompileOptions {
        mapPaths = Map.copyOf(mapPaths);
        variables = Map.copyOf(variables);
        environment = Map.copyOf(environment);
        packedCopies = Map.copyOf(packedCopies);
    }

    /** A local run that goes on, with this process's environment and working folder. */
    public static CompileOptions defaults() {
        String here = Path.of("").toAbsolutePath().toString();
        return new CompileOptions(null, null, null, Map.of(), Map.of(), System.getenv(), false, here, false, Map.of());
    }

    public CompileOptions withName(@Nullable String value) {
        return changed(draft -> draft.name = value);
    }

    public CompileOptions withCheckpointDir(@Nullable String value) {
        return changed(draft -> draft.checkpointDir = value);
    }

    public CompileOptions withBind(@Nullable String value) {
        return changed(draft -> draft.bind = value);
    }

    public CompileOptions withMapPaths(Map<String, String> value) {
        return changed(draft -> draft.mapPaths = value);
    }

    public CompileOptions withVariables(Map<String, String> value) {
        return changed(draft -> draft.variables = value);
    }

    public CompileOptions withEnvironment(Map<String, String> value) {
        return changed(draft -> draft.environment = value);
    }

    public CompileOptions withOnce(boolean value) {
        return changed(draft -> draft.once = value);
    }

    public CompileOptions withWorkingFolder(String value) {
        return changed(draft -> draft.workingFolder = value);
    }

    public CompileOptions withCluster(boolean value) {
        return changed(draft -> draft.cluster = value);
    }

    public CompileOptions withPackedCopies(Map<String, String> value) {
        return changed(draft -> draft.packedCopies = value);
    }

    private CompileOptions changed(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new CompileOptions(
                draft.name,
                draft.checkpointDir,
                draft.bind,
                draft.mapPaths,
                draft.variables,
                draft.environment,
                draft.once,
                draft.workingFolder,
                draft.cluster,
                draft.packedCopies);
    }

    private final class Draft {
        @Nullable
        String name = name();

        @Nullable
        String checkpointDir = checkpointDir();

        @Nullable
        String bind = bind();

        Map<String, String> mapPaths = mapPaths();
        Map<String, String> variables = variables();
        Map<String, String> environment = environment();
        boolean once = once();
        String workingFolder = workingFolder();
        boolean cluster = cluster();
        Map<String, String> packedCopies = packedCopies();
    }

    /** Variables and the environment may hold secrets. */
    @Override
    public String toString() {
        return "options in " + workingFolder;
    }
}
