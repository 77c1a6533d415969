package io.tracklight.compiler;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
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

    public CompileOptions withName(@Nullable String name) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withCheckpointDir(@Nullable String checkpointDir) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withBind(@Nullable String bind) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withMapPaths(Map<String, String> mapPaths) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withVariables(Map<String, String> variables) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withEnvironment(Map<String, String> environment) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withOnce(boolean once) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withWorkingFolder(String workingFolder) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withCluster(boolean cluster) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    public CompileOptions withPackedCopies(Map<String, String> packedCopies) {
        return new CompileOptions(
                name,
                checkpointDir,
                bind,
                mapPaths,
                variables,
                environment,
                once,
                workingFolder,
                cluster,
                packedCopies);
    }

    /** Variables and the environment may hold secrets. */
    @Override
    public String toString() {
        return "options in " + workingFolder;
    }
}
