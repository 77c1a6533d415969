package io.tracklight.it.newcomer;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Machine;
import io.tracklight.it.Tracklight;
import io.tracklight.it.newcomer.Page.Block;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.storage.MiniHdfs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked into a read-only folder with spaces in its path, and called through two links. */
class InstalledIT {
    private static final String HARBOUR = "examples/harbour/harbour.streaming";

    @TempDir
    static Path disk;

    private static Path installed;
    private static List<String> unpacked;

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @BeforeAll
    static void unpack() throws Exception {
        String archive = Archives.require(".tar.gz").toString();
        Path programs = Files.createDirectories(disk.toRealPath().resolve("my programs"));
        assertThat(Machine.succeeds("tar", "-xzf", archive, "-C", programs.toString()))
                .isTrue();
        installed = programs.resolve(Archives.NAME);
        assertThat(Machine.succeeds("chmod", "-R", "a-w", installed.toString())).isTrue();
        Files.createSymbolicLink(programs.resolve("link"), Path.of(Archives.NAME, "bin", "tracklight"));
        unpacked = Tracklight.filesIn(installed);
    }

    /** Root may write to a read-only folder, so the modes alone would prove nothing. */
    @AfterAll
    static void nothingWasWrittenThere() throws InterruptedException {
        if (unpacked != null) {
            assertThat(Machine.succeeds("chmod", "-R", "u+w", installed.toString()))
                    .isTrue();
            assertThat(Tracklight.filesIn(installed)).isEqualTo(unpacked);
        }
    }

    @BeforeEach
    void linkIntoTheCurrentFolder() throws IOException {
        Files.createSymbolicLink(tracklight.folder().resolve("tracklight"), installed.resolveSibling("link"));
        Files.createSymbolicLink(tracklight.folder().resolve("examples"), installed.resolve("examples"));
        tracklight
                .environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "HOME",
                        tracklight.folder().resolve("no home").toString(),
                        "XDG_CACHE_HOME",
                        "",
                        "HADOOP_CONF_DIR",
                        ""));
    }

    private Command type(String script) {
        return tracklight.startProgram("bash", "-ec", script);
    }

    /** {@code JAVA_25_HOME}, else the one where Debian keeps its JDKs. */
    private static String java25() throws IOException {
        String named = System.getenv().getOrDefault("JAVA_25_HOME", "");
        File[] jdks = new File("/usr/lib/jvm").listFiles();
        for (int i = 0; named.isEmpty() && jdks != null && i < jdks.length; i++) {
            Path release = jdks[i].toPath().resolve("release");
            if (Files.exists(release) && Files.readString(release).contains("JAVA_VERSION=\"25")) {
                named = jdks[i].toString();
            }
        }
        Prerequisite.require("Java 25, in /usr/lib/jvm or JAVA_25_HOME", !named.isEmpty());
        return named;
    }

    private void assertQuietlyPrintsTheReadmesOutput(Command run) throws IOException {
        assertThat(run.exitsWith(0).out()).isEqualTo(Page.mainExample().output().orElseThrow());
        assertThat(run.err()).matches("harbour: 10 read, 5 written, 0 rejected in .*\n");
    }

    @Test
    void firstStartsSideBySideLeaveOneArchiveForEachJavaWhichLaterStartsUse() throws IOException {
        Block example = Page.mainExample();
        Path cache = tracklight.temporaryFolder().resolve("cache/tracklight");
        tracklight.environment().put("XDG_CACHE_HOME", cache.getParent().toString());

        for (Command run : List.of(type(example.text()), type(example.text()), type(example.text()))) {
            assertQuietlyPrintsTheReadmesOutput(run);
        }
        assertThat(cache.toFile().list()).hasSize(1);
        assertClassesComeFromTheArchive();

        tracklight.environment().put("JAVA_HOME", java25());
        assertQuietlyPrintsTheReadmesOutput(type(example.text()));
        assertThat(cache.toFile().list()).hasSize(2);
        assertClassesComeFromTheArchive();
    }

    private void assertClassesComeFromTheArchive() {
        Command loads = type("TRACKLIGHT_OPTS=-Xlog:class+load ./tracklight --version");

        assertThat(loads.exitsWith(0).lines().stream().filter(line -> line.contains(" io.tracklight.cli.Main source")))
                .singleElement()
                .asString()
                .endsWith("shared objects file");
    }

    @Test
    void itRunsWhereNoCacheCanBeMade() throws IOException {
        String example = Page.mainExample().text();
        tracklight.write("a file", "");

        for (Command run : List.of(
                type(example),
                type("unset HOME XDG_CACHE_HOME; " + example),
                type("XDG_CACHE_HOME=\"$PWD/a file\" " + example))) {
            assertQuietlyPrintsTheReadmesOutput(run);
        }

        assertThat(tracklight.folder().resolve("no home")).doesNotExist();
    }

    @Test
    void bothLaunchersNameThemselves() throws IOException {
        String show = "TRACKLIGHT_OPTS=-XshowSettings:properties \"$0\" --version";
        Path checkouts = Tracklight.ROOT.resolve("tracklight").toRealPath();

        assertThat(tracklight
                        .startProgram("bash", "-c", show, "./tracklight")
                        .exitsWith(0)
                        .err())
                .contains("tracklight.launcher = " + installed.resolve("bin/tracklight") + "\n");
        assertThat(tracklight
                        .startProgram("bash", "-c", show, checkouts.toString())
                        .exitsWith(0)
                        .err())
                .contains("tracklight.launcher = " + checkouts + "\n");
    }

    @Test
    void stateInHdfsPassesFromTheBuildsJavaToJava25(@TempDir Path server) throws IOException {
        try (MiniHdfs hdfs = new MiniHdfs(server)) {
            String run = "./tracklight run " + HARBOUR + " --once --plugin hdfs --checkpoint-dir " + hdfs.url("state");
            assertThat(type(run).exitsWith(0).lines()).hasSize(5);

            tracklight.environment().put("JAVA_HOME", java25());
            Command resumed = type(run).exitsWith(0);

            assertThat(resumed.out()).isEmpty();
            assertThat(resumed.err()).contains("resuming from checkpoint").doesNotContainIgnoringCase("warning");
        }
    }

    @Test
    void aPackageHoldsTheLibrariesAndTheNamedPlugin() throws IOException {
        type("./tracklight package " + HARBOUR + " -o harbour.jar --plugin hdfs")
                .exitsWith(0);

        assertThat(filesIn(tracklight.folder().resolve("harbour.jar")))
                .contains(
                        "io/tracklight/Submit.class",
                        "org/locationtech/jts/geom/Polygon.class",
                        "org/apache/hadoop/hdfs/DFSClient.class")
                .doesNotContain("org/apache/storm/Config.class");
    }

    @Test
    void theZipHoldsTheSameFiles() throws IOException {
        assertThat(filesIn(Archives.require(".zip")))
                .containsExactlyInAnyOrderElementsOf(unpacked.stream()
                        .map(file -> Archives.NAME + "/" + file)
                        .toList());
        assertThat(unpacked).contains("bin/tracklight.cmd", "LICENSE", "NOTICE", "docs/nodes.md");
    }

    @Test
    void theLibrariesAreTheCheckoutsAndTheNoticesGiveEachALicence() throws IOException {
        List<String> jars = Tracklight.filesIn(installed.resolve("lib"));
        String notices = Files.readString(installed.resolve("notices/tracklight-cli.txt"));

        assertThat(jars.stream().filter(jar -> !jar.startsWith("tracklight-cli")))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Files.readString(Tracklight.ROOT.resolve("cli/target/classpath"))
                                        .split(File.pathSeparator))
                                .map(jar -> new File(jar).getName())
                                .toList());
        assertThat(jars.stream().filter(jar -> !jar.startsWith("tracklight-")))
                .containsExactlyInAnyOrderElementsOf(Stream.of(notices.split("\n\n"))
                        .filter(entry -> entry.contains("\n  Licence: "))
                        .map(entry -> entry.replaceFirst("(?s)[^:]+:([^:]+):(\\S+).*", "$1-$2.jar"))
                        .toList());
        for (String plugin : Tracklight.filesIn(installed.resolve("plugins"))) {
            assertThat(installed.resolve("notices/" + plugin.replace(".jar", ".txt")))
                    .content()
                    .contains("Licence: ");
        }
    }

    @Test
    void bashCompletesCommandsAndOptions() {
        String script = """
                source "$0"
                offer() { COMP_WORDS=("$@") COMP_LINE="$*" COMP_CWORD=$(($# - 1)); _complete_tracklight; echo "${COMPREPLY[@]}"; }
                offer tracklight pac
                offer tracklight run --on
                """;

        Command shell = tracklight.startProgram(
                "bash",
                "-c",
                script,
                installed.resolve("completion/tracklight.bash").toString());

        assertThat(shell.exitsWith(0).lines()).containsExactly("package", "--once");
    }

    private static List<String> filesIn(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }
}
