package io.tracklight.it.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * A user's shell outside the checkout, with {@code tracklight} and {@code mvn} on its path. Maven finds this build in a
 * repository under {@code target/}, as if it had been installed. It reads the user's own cache, and never writes to it.
 */
public final class Shell {
    static final Path KEPT = Tracklight.ROOT.resolve("integration-tests/target/outside");
    private static final Path REPOSITORY = KEPT.resolve("repository");
    /** A first run fetches Maven's archetype plug-in. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Tracklight tracklight;

    public Shell(Tracklight tracklight) throws IOException {
        this.tracklight = tracklight;
        tracklight.environment().put("PATH", tracklight.temporaryFolder() + ":" + System.getenv("PATH"));
        Files.createSymbolicLink(
                tracklight.temporaryFolder().resolve("tracklight"), Tracklight.ROOT.resolve("tracklight"));
        stageBuild();
        Path own = Path.of(System.getProperty("user.home"), ".m2", "settings.xml");
        addCommand("mvn", """
                export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
                PATH=${PATH#*:} exec mvn --batch-mode --no-transfer-progress --settings '%s' %s \\
                  '-Dmaven.repo.local=%s' -DargLine=-XX:TieredStopAtLevel=1 "$@" >&2
                """.formatted(
                        settings(), Files.exists(own) ? "--global-settings '" + own + "'" : "", REPOSITORY));
    }

    public void addCommand(String name, String script) throws IOException {
        Path file = Files.writeString(tracklight.temporaryFolder().resolve(name), "#!/usr/bin/env bash\n" + script);
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    /** Starts commands that stop at the first failure, and leave no job behind. */
    public Command start(String commands) {
        return tracklight.startProgram(
                "bash", "-ec", "trap 'kill -9 $(jobs -p) 2>/dev/null || true' EXIT\n" + commands);
    }

    public Command run(String commands) {
        return start(commands).withPatience(PATIENCE).exitsWith(0);
    }

    private static void stageBuild() throws IOException {
        String version = Modules.version();
        stage("tracklight-parent", version, Tracklight.ROOT);
        for (String module : Modules.names()) {
            stage("tracklight-" + module, version, Tracklight.ROOT.resolve(module));
        }
    }

    private static void stage(String artifact, String version, Path module) throws IOException {
        Path folder = Files.createDirectories(REPOSITORY.resolve("io/tracklight/" + artifact + "/" + version));
        String name = artifact + "-" + version;
        copy(module.resolve("pom.xml"), folder.resolve(name + ".pom"));
        copy(module.resolve("target/" + name + ".jar"), folder.resolve(name + ".jar"));
    }

    private static void copy(Path from, Path to) throws IOException {
        if (Files.exists(from)) {
            Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
        }
    }

    /** When the newest part of the staged build was made. */
    static long builtMillis() throws IOException {
        try (Stream<Path> files = Files.walk(REPOSITORY.resolve("io/tracklight"))) {
            return files.filter(file -> file.toString().matches(".*\\.(jar|pom)"))
                    .mapToLong(file -> file.toFile().lastModified())
                    .max()
                    .orElseThrow();
        }
    }

    /** The cache is its own mirror, so that a user's mirror of everything does not take its place. */
    private static Path settings() throws IOException {
        URI cache = Path.of(System.getProperty("localRepository")).toUri();
        String source = """
                <id>cache</id><url>%s</url>
                <releases><checksumPolicy>ignore</checksumPolicy><updatePolicy>always</updatePolicy></releases>
                <snapshots><enabled>false</enabled></snapshots>""".formatted(cache);
        return Files.writeString(KEPT.resolve("settings.xml"), """
                <settings>
                  <mirrors><mirror><id>cache</id><mirrorOf>cache</mirrorOf><url>%1$s</url></mirror></mirrors>
                  <profiles><profile>
                    <id>cache</id>
                    <repositories><repository>%2$s</repository></repositories>
                    <pluginRepositories><pluginRepository>%2$s</pluginRepository></pluginRepositories>
                  </profile></profiles>
                  <activeProfiles><activeProfile>cache</activeProfile></activeProfiles>
                </settings>
                """.formatted(cache, source));
    }
}
