package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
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
        started.forEach(Command::killWithDescendants);
        for (Path entry : entriesIn(sandbox)) {
            Files.deleteIfExists(entry);
        }
        Files.delete(sandbox);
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

    /** What a file in the current folder holds so far; nothing while it is absent. */
    public List<String> linesOf(String name) {
        Path file = folder().resolve(name);
        return Files.exists(file) ? Command.read(file).lines().toList() : List.of();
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

    /** For a test's own way to call a command, with the options of one call after it. */
    public Command start(List<String> arguments, String... more) {
        return start(Stream.concat(arguments.stream(), Stream.of(more)).toArray(String[]::new));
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
        assertThat(folder).isDirectory();
        return entriesIn(folder).stream()
                .filter(Files::isRegularFile)
                .map(file -> folder.relativize(file).toString())
                .sorted()
                .toList();
    }

    /** Each folder comes after its content. {@link Files#walk} would fail on what a running process removes. */
    private static List<Path> entriesIn(Path folder) {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path entry : listing) {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    entries.addAll(entriesIn(entry));
                }
                entries.add(entry);
            }
        } catch (NoSuchFileException removedMeanwhile) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }
}
