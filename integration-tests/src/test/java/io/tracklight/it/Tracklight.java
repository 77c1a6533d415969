package io.tracklight.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs the real launcher, for a test that holds this in a {@code @RegisterExtension} field. Each test gets its own
 * current folder and temporary folder, and whatever it leaves running is killed.
 */
public final class Tracklight implements BeforeEachCallback, AfterEachCallback {
    public static final Path ROOT =
            Path.of(System.getProperty("tracklight.root")).toAbsolutePath();

    private final List<Command> started = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private Path sandbox;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        sandbox = Files.createTempDirectory("tracklight-it").toRealPath();
        Files.createDirectories(folder());
        Files.createDirectories(temporaryFolder());
        environment.put("TRACKLIGHT_OPTS", "-Djava.io.tmpdir=" + temporaryFolder());
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        started.forEach(Command::kill);
        try (Stream<Path> files = Files.walk(sandbox)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Where commands run. Its name has a space, as users' folders do. */
    public Path folder() {
        return sandbox.resolve("my work");
    }

    /** The commands' {@code java.io.tmpdir}. */
    public Path temporaryFolder() {
        return sandbox.resolve("tmp");
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder().resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Copies an example into the current folder, and gives the name of its model there. */
    public String copyExample(String name) throws IOException {
        Path example = ROOT.resolve("examples").resolve(name);
        for (String file : filesIn(example)) {
            if (!file.startsWith(".tracklight")) {
                Files.write(write(file, ""), Files.readAllBytes(example.resolve(file)));
            }
        }
        return name + ".streaming";
    }

    /** Runs a command to its end. */
    public Command run(String... arguments) {
        return start(arguments).awaitExit();
    }

    public Command start(String... arguments) {
        return startProgram(ROOT.resolve("tracklight").toString(), arguments);
    }

    public Command startProgram(String program, String... arguments) {
        List<String> words = new ArrayList<>(List.of(program));
        words.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder().toFile());
        builder.environment().putAll(environment);
        Command command = new Command(builder, sandbox.resolve("command-" + started.size()));
        started.add(command);
        return command;
    }

    /** The files under a folder, by their sorted relative paths. */
    public static List<String> filesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
