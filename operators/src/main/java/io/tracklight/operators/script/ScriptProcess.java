package io.tracklight.operators.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.mozilla.javascript.Context;

/** A task's end of a running {@link ScriptHost}, which ends by itself when this process does. For one thread at a time. */
final class ScriptProcess {
    private final Process process;
    private final DataOutputStream requests;
    private final DataInputStream answers;
    private @Nullable Assignment unsent;

    ScriptProcess(Assignment assignment, long memory) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + memory / 1024 + "k",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                // Standard output is for the answers alone.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-cp",
                classPath(),
                ScriptHost.class.getName());
        // It needs the charset of file names, and none of the secrets or JVM options.
        builder.environment().keySet().removeIf(name -> !name.matches("(?i)LANG|LC_.*|SystemRoot"));
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new NodeFailure("cannot start the process that runs the script: " + Causes.of(e), e);
        }
        requests = new DataOutputStream(new BufferedOutputStream(process.getOutputStream()));
        answers = new DataInputStream(new BufferedInputStream(process.getInputStream()));
        unsent = assignment;
    }

    private static String classPath() {
        return Stream.of(ScriptHost.class, Bytes.class, Context.class, Geometry.class)
                .map(ScriptProcess::home)
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static String home(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new NodeFailure("cannot find the jar of " + type.getName(), e);
        }
    }

    void send(Bytes records) throws IOException {
        if (unsent != null) {
            Bytes frame = new Bytes(1024);
            unsent.write(frame);
            unsent = null;
            Frames.write(frame, requests);
        }
        Frames.write(records, requests);
        requests.flush();
    }

    BytesReader answer() throws IOException {
        return Frames.read(answers);
    }

    /** Ends the process, and gives the first line of what it has complained of. */
    String end() {
        process.toHandle().destroyForcibly();
        try (InputStream errors = process.getErrorStream()) {
            return new String(errors.readNBytes(1000), UTF_8)
                    .lines()
                    .findFirst()
                    .orElse("it gave no reason");
        } catch (IOException e) {
            return Causes.of(e);
        } finally {
            // Closes the pipes.
            process.destroyForcibly();
        }
    }
}
