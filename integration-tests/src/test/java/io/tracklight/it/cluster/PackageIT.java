package io.tracklight.it.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.Fleet;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** All about packages and submissions that needs no cluster. */
class PackageIT {
    private static final String MODEL = "fleet.streaming";
    private static final String NOBODY = "127.0.0.1:1";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @BeforeEach
    void writeModel() throws IOException {
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write(
                MODEL,
                Fleet.model(
                        "\"className\": \"SocketServerReceiver\", \"port\": \"${PORT:-9000}\"",
                        Map.of("Log", Fleet.fileSender("${OUT:-out.jsonl}")),
                        ""));
    }

    private Command submit(String... options) {
        return tracklight.start(List.of("submit", MODEL), options);
    }

    private Command submitSoundModel(String nimbus, String state) {
        return submit(
                "--nimbus=" + nimbus,
                "--bind=127.0.0.1",
                "--checkpoint-dir=" + state,
                "--set=OUT=" + tracklight.folder() + "/out.jsonl");
    }

    private Command stormJar(String... options) throws IOException {
        String classpath =
                StormDaemons.workerLibraries().stream().map(Path::toString).collect(Collectors.joining(":"));
        List<String> words =
                new ArrayList<>(List.of("-cp", classpath + ":fleet.jar", "io.tracklight.Submit", "--nimbus", NOBODY));
        words.addAll(List.of(options));
        return tracklight.startProgram(StormDaemons.JAVA, words.toArray(String[]::new));
    }

    private static Set<String> entriesOf(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).collect(Collectors.toSet());
        }
    }

    @Test
    void theJarHoldsTheModelAndItsFencesButNeitherStormNorTheEnvironment() throws IOException {
        tracklight.write("fences.prj", "a sidecar");
        tracklight.write("fences.env", "a stranger");
        tracklight.environment().put("OUT", "from-the-environment");
        tracklight.run("package", MODEL, "-o", "fleet.jar").exitsWith(0);

        Path jar = tracklight.folder().resolve("fleet.jar");
        Set<String> entries = entriesOf(jar);
        assertThat(entries)
                .filteredOn(name -> name.startsWith("tracklight/"))
                .containsExactlyInAnyOrder(
                        "tracklight/package.properties",
                        "tracklight/models/0.streaming",
                        "tracklight/files/0/fences.geojson",
                        "tracklight/files/0/fences.prj");
        Set<String> onWorkers = new HashSet<>();
        for (Path library : StormDaemons.workerLibraries()) {
            onWorkers.addAll(entriesOf(library));
        }
        assertThat(onWorkers).contains("org/apache/storm/Config.class");
        assertThat(entries.stream().filter(name -> name.endsWith(".class") && onWorkers.contains(name)))
                .isEmpty();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            assertThat(zip.getInputStream(zip.getEntry("META-INF/services/io.tracklight.node.NodeType")))
                    .asString(ISO_8859_1)
                    .contains("KafkaReceiver", "GeoTaggerMapper");
            assertThat(zip.getInputStream(zip.getEntry("tracklight/package.properties")))
                    .asString(ISO_8859_1)
                    .doesNotContain("from-the-environment");
        }
    }

    @Test
    void variablesStayOpenUntilSubmissionButCannotLeadToOtherFiles() throws IOException {
        tracklight.write("other.geojson", Fleet.fences());
        tracklight.write(
                MODEL,
                Fleet.model(Fleet.fileFeed(), Map.of("Log", Fleet.fileSender("/dev/null")), "")
                        .replace("${TASKS:-1}", "${TASKS}")
                        .replace("fences.geojson", "${FENCES:-fences.geojson}"));
        String[] options = {"--checkpoint-dir", tracklight.folder() + "/state", "--map-path", "track.csv=/dev/null"};
        assertThat(tracklight
                        .run("package", MODEL, "-o", "fleet.jar", options[0], options[1], options[2], options[3])
                        .exitsWith(0)
                        .err())
                .contains("to be set at submission: TASKS");

        assertThat(stormJar().exitsWith(1).err()).contains("the variable `TASKS` is not set");
        assertThat(stormJar("--set", "TASKS=2").exitsWith(1).err()).contains("no Nimbus answers");
        assertThat(stormJar("--set", "TASKS=2", "--set", "FENCES=other.geojson")
                        .exitsWith(1)
                        .err())
                .contains("other.geojson is not in the package");
    }

    @Test
    void namedSettingsTravelWithTheFilesThatTheyName() throws IOException {
        Path fences = tracklight.write("common/fences.geojson", Fleet.fences());
        Path settings = tracklight.write("common/settings.json", """
                {"zones": {"connection": {"type": "geojson", "info": [{"server": "fences.geojson"}]}}}""");
        tracklight.write(
                MODEL,
                Fleet.model(
                                Fleet.fileFeed(),
                                Map.of("Log", Fleet.fileSender("/dev/null")),
                                "\"settingsFiles\": [\"common/settings.json\"]")
                        .replaceFirst("\"connection\".*", "\"use\": \"zones\","));
        tracklight.run("package", MODEL, "-o", "fleet.jar").exitsWith(0);
        Files.delete(fences);
        Files.delete(settings);

        assertThat(stormJar(
                                "--checkpoint-dir",
                                tracklight.folder() + "/state",
                                "--map-path",
                                "track.csv=/srv/track.csv")
                        .exitsWith(1)
                        .err())
                .startsWith("error: no Nimbus answers");
    }

    @Test
    void aBadModelMakesNoJar() {
        tracklight
                .run("package", MODEL, "-o", "fleet.jar", "--set", "PORT=ninety")
                .exitsWith(1);

        assertThat(Tracklight.filesIn(tracklight.folder())).containsExactly("fences.geojson", MODEL);
    }

    @Test
    void whatCannotWorkOnAClusterIsRefusedAllAtOnce() {
        assertThat(submit("--nimbus", NOBODY).exitsWith(1).err())
                .contains(
                        "the state cannot be at the relative path `state`",
                        "needs a `bindAddress`",
                        "the relative path `out.jsonl` leads nowhere",
                        "3 errors");
    }

    @Test
    void stateAtAUrlWithNoStoreIsRefused() {
        assertThat(submitSoundModel(NOBODY, "ftp://127.0.0.1/state")
                        .exitsWith(1)
                        .err())
                .contains("`ftp://` needs a plug-in that is not loaded");
    }

    @Test
    void aNimbusThatIsAbsentOrSilentIsOneLine() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String nimbus : List.of(NOBODY, "127.0.0.1:" + silent.getLocalPort())) {
                assertThat(submitSoundModel(nimbus, tracklight.folder() + "/state")
                                .exitsWith(1)
                                .err())
                        .startsWith("error: no Nimbus answers as leader at " + nimbus)
                        .hasLineCount(1);
            }
        }
        assertThat(Tracklight.filesIn(tracklight.temporaryFolder())).isEmpty();
    }

    @Test
    void submitNeedsAWellFormedAddress() {
        assertThat(submit().exitsWith(2).err()).contains("--nimbus");
        assertThat(submit("--nimbus", "http://127.0.0.1:8080").exitsWith(2).err())
                .contains("is not HOST:PORT");
    }
}
