package io.tracklight.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.compiler.ModelCompiler;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jars of this command that a package needs: all that the compiler runs on, less what a worker has already. */
final class Libraries {
    private static final List<String> FOR_SUBMITTING = List.of("tracklight-cli", "tracklight-compiler", "picocli");

    /** In the list that the compiler's build writes, a line is {@code group:artifact:jar:version:scope}. */
    private static final Pattern DEPENDENCY = Pattern.compile("(?m)^\\s+[\\w.-]+:([\\w.-]+):jar:");

    private Libraries() {}

    static List<Path> find() throws IOException {
        List<String> artifacts = new ArrayList<>(FOR_SUBMITTING);
        try (InputStream list = requireNonNull(ModelCompiler.class.getResourceAsStream("libraries.txt"))) {
            DEPENDENCY
                    .matcher(new String(list.readAllBytes(), UTF_8))
                    .results()
                    .forEach(line -> artifacts.add(line.group(1)));
        }
        List<Path> jars = new ArrayList<>();
        for (String artifact : artifacts) {
            Pattern name = Pattern.compile(Pattern.quote(artifact) + "(-\\d.*)?\\.jar");
            jars.add(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(Path::of)
                    .filter(jar ->
                            name.matcher(String.valueOf(jar.getFileName())).matches())
                    .findFirst()
                    .orElseThrow(() -> new IOException("the library " + artifact + " is missing from the class path")));
        }
        return jars;
    }
}
