package io.tracklight.studio.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.tracklight.model.Catalog;
import io.tracklight.studio.Caller;
import io.tracklight.studio.access.Access;
import io.tracklight.studio.access.Tokens;
import io.tracklight.studio.folder.Workspace;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditorRoutesTest {
    private static final String BUSES = """
            "buses": {"className": "SocketServerReceiver", "port": 9527, "reader": {"className": "CSVFormatter"},
              "metadata": {"idFieldName": "id", "fieldInfos": [
                {"name": "id", "source": "0", "nType": "INT64"},
                {"name": "x", "source": "1", "nType": "DOUBLE"},
                {"name": "y", "source": "2", "nType": "DOUBLE"}]}}""";
    private static final String NOTES = """
            "notes": {"className": "SocketServerReceiver", "port": 9528, "reader": {"className": "CSVFormatter"},
              "metadata": {"fieldInfos": [{"name": "note", "source": "0", "nType": "TEXT"}]}}""";

    @TempDir
    static Path outside;

    private static Workspace workspace;
    private static Javalin server;
    private static Caller stranger;
    private static Caller owner;

    @BeforeAll
    static void start() throws IOException {
        workspace = new Workspace(Files.createDirectory(outside.resolve("models")));
        Tokens tokens = Tokens.keptIn(workspace.store());
        Access access = new Access(tokens, "127.0.0.1", List.of());
        server = WebServer.start("127.0.0.1", 0, List.of(access, new EditorRoutes(workspace)));
        stranger = new Caller(server.port(), Map.of("Host", "127.0.0.1:" + server.port(), "Connection", "close"));
        owner = stranger.withToken(tokens.owner());
    }

    @AfterAll
    static void stop() throws IOException {
        server.stop();
        workspace.close();
    }

    private static String model(String... nodes) {
        return "{\"stream\": {\"nodeDic\": {" + String.join(",\n", nodes) + "}}}";
    }

    /** Takes JSON with single quotes. */
    private static String node(String name, String className, String keys) {
        return "'%s': {'className': '%s', %s}".formatted(name, className, keys).replace('\'', '"');
    }

    private static Caller.Answer ask(String what, Map<String, ?> question) throws IOException {
        return owner.send("POST", "/api/editor/" + what, WebServer.JSON.writeValueAsString(question));
    }

    private static JsonNode check(String... nodes) throws IOException {
        return ask("check", Map.of("path", "a.streaming", "text", model(nodes))).json();
    }

    private static JsonNode preview(String records, String... nodes) throws IOException {
        return ask("preview", Map.of("path", "a.streaming", "text", model(nodes), "samples", Map.of("buses", records)))
                .json();
    }

    /** The text has `INPUT` where the new link's source is to be listed. */
    private static JsonNode link(String from, String to, String... nodes) throws IOException {
        String text = model(nodes);
        String linked = text.replace("INPUT", '"' + from + '"');
        return ask("link", Map.of("path", "a.streaming", "text", text.replace("INPUT", ""), "linked", linked, "to", to))
                .json();
    }

    private static List<String> problemsOf(JsonNode check) {
        List<String> places = new ArrayList<>();
        check.get("problems")
                .forEach(each -> places.add(
                        each.get("severity").asText() + " " + each.get("node").asText() + " "
                                + each.get("path").toString().replace('"', '\'')));
        return places;
    }

    private static JsonNode named(JsonNode list, String key, String name) {
        return StreamSupport.stream(list.spliterator(), false)
                .filter(each -> each.get(key).asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void declaresEveryNodeAndFormatterWithItsKeys() throws IOException {
        JsonNode declared = owner.get("/api/nodes").json();

        assertThat(declared.get("nodes")).hasSameSizeAs(Catalog.nodes().names());
        assertThat(declared.get("formatters")).hasSameSizeAs(Catalog.formats().names());
        JsonNode keys = named(declared.get("nodes"), "name", "HttpReceiver").get("keys");
        assertThat(named(keys, "name", "password").get("secret").asBoolean()).isTrue();
        assertThat(named(keys, "name", "url").get("secret").asBoolean()).isFalse();
        JsonNode fields = named(named(keys, "name", "metadata").at("/type/keys"), "name", "fieldInfos");
        assertThat(named(fields.at("/type/items/keys"), "name", "nType").at("/type/choices"))
                .extracting(JsonNode::asText)
                .contains("DOUBLE");
    }

    @Test
    void onlyTheOwnerMayAsk() throws IOException {
        assertThat(stranger.get("/api/nodes").status()).isEqualTo(401);
        assertThat(stranger.send("POST", "/api/editor/check", "{}").status()).isEqualTo(401);
    }

    @Test
    void aSoundModelHasItsFieldsAndItsGuarantee() throws IOException {
        JsonNode check = check(
                BUSES,
                node("far", "DistanceMapper", "'x': 8, 'y': 49, 'prevNodes': 'buses'"),
                node("out", "ConsoleSender", "'prevNodes': 'far'"));

        assertThat(check.get("problems")).isEmpty();
        JsonNode far = named(check.get("nodes"), "node", "far");
        assertThat(far.get("input").findValuesAsText("role")).containsExactly("ID", "X", "Y");
        assertThat(far.get("output").findValuesAsText("name")).containsExactly("id", "x", "y", "distance");
        assertThat(check.at("/delivery/words").asText()).contains("fault");
    }

    @Test
    void aNodeMayTakeItsClassFromASettingsFileBesideTheModel() throws IOException {
        Path folder = Files.createDirectories(workspace.root().resolve("fleet"));
        Files.writeString(folder.resolve("feeds.json"), "{" + BUSES + "}");
        String text = """
                {"tracklight": {"settingsFiles": "feeds.json"}, "stream": {"nodeDic": {"in": {"use": "buses"}}}}""";

        JsonNode check =
                ask("check", Map.of("path", "fleet/a.streaming", "text", text)).json();

        assertThat(check.at("/nodes/0/kind").asText()).isEqualTo("SocketServerReceiver");
        assertThat(check.at("/problems/0/hint").asText()).startsWith("drag a link");
    }

    @Test
    void problemsStandAtTheirNodesAndKeysAsTheyAreWritten() throws IOException {
        JsonNode check = check(
                BUSES,
                NOTES.replace("TEXT", "PROSE"),
                node("fast", "FeatureFilter", "'Filter ': '[sped] > 5', 'prevNodes': ['buses']"),
                node("post", "HttpSender", "'prevNodes': ['fast', 'notes'], 'colour': 1"));

        assertThat(problemsOf(check))
                .containsExactly(
                        "error notes ['metadata','fieldInfos',0,'nType']",
                        "error fast ['Filter ']",
                        "error post ['url']",
                        "warning post ['colour']");
        assertThat(check.get("delivery").isNull()).isTrue();
    }

    @Test
    void neitherTheEnvironmentNorASecretShows() throws IOException {
        JsonNode check = check(
                BUSES,
                node("a", "FeatureFilter", "'filter': '[${PATH}] > 1', 'prevNodes': 'buses'"),
                node("b", "FeatureFilter", "'filter': '${NOT_SET_ANYWHERE}', 'prevNodes': 'a'"),
                node("post", "HttpSender", "'url': 'ftp://me:hunter22@127.0.0.1/', 'prevNodes': 'b'"));

        assertThat(problemsOf(check)).contains("note a ['filter']", "error b ['filter']", "error post ['url']");
        assertThat(check.toString()).doesNotContain(System.getenv("PATH")).doesNotContain("hunter22");
        assertThat(check.get("secrets").toString()).isEqualTo("[{\"node\":\"post\",\"path\":[\"url\"]}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../private.js", "up/private.js", ".hidden.js"})
    void aFileOutsideTheFolderStaysClosed(String file) throws IOException {
        Files.writeString(outside.resolve("private.js"), "return {said: 'classified'};");
        Files.copy(
                outside.resolve("private.js"),
                workspace.root().resolve(".hidden.js"),
                StandardCopyOption.REPLACE_EXISTING);
        Files.deleteIfExists(workspace.root().resolve("up"));
        Files.createSymbolicLink(workspace.root().resolve("up"), outside);
        String script = node(
                "script",
                "ScriptMapper",
                "'scriptFile': '" + file
                        + "', 'outputFields': {'name': 'said', 'nType': 'TEXT'}, 'prevNodes': 'buses'");

        JsonNode check = check(BUSES, script);

        assertThat(problemsOf(check)).contains("note script ['scriptFile']");
        assertThat(check.at("/problems/0/message").asText()).contains("outside the studio's folder");
        assertThat(preview("1,8,49", BUSES, script).get("nodes").findValuesAsText("node"))
                .containsExactly("buses");
    }

    @Test
    void aModelOutsideTheFolderIsRefused() throws IOException {
        assertThat(ask("check", Map.of("path", "../a.streaming", "text", "{}")).status())
                .isEqualTo(403);
    }

    @Test
    void noSettingMendsALinkIntoAReceiverOrInACircle() throws IOException {
        JsonNode intoReceiver =
                link("buses", "notes", BUSES, NOTES.replace("\"port\"", "\"prevNodes\": [INPUT], \"port\""));
        JsonNode circle = link(
                "b",
                "a",
                BUSES,
                node("a", "FeatureFilter", "'filter': '[x] > 0', 'prevNodes': ['buses', INPUT]"),
                node("b", "FeatureFilter", "'filter': '[y] > 0', 'prevNodes': 'a'"));

        assertThat(intoReceiver.get("reason").asText()).contains("cannot have an input");
        assertThat(circle.get("reason").asText()).contains("form a cycle");
        assertThat(List.of(intoReceiver, circle))
                .noneMatch(verdict -> verdict.get("works").asBoolean()
                        || verdict.get("mendable").asBoolean());
    }

    @Test
    void aLinkThatBringsTheWrongFieldsIsRefusedUntilTheyAreMended() throws IOException {
        JsonNode noPoint = link("notes", "city", NOTES, node("city", "ReverseGeocodeMapper", "'prevNodes': [INPUT]"));
        JsonNode merge =
                link("notes", "out", BUSES, NOTES, node("out", "ConsoleSender", "'prevNodes': ['buses', INPUT]"));

        assertThat(noPoint.get("reason").asText()).contains("point");
        assertThat(merge.get("reason").asText()).contains("whose metadata differ");
        assertThat(List.of(noPoint, merge))
                .allMatch(verdict -> !verdict.get("works").asBoolean()
                        && verdict.get("mendable").asBoolean());
    }

    @Test
    void aNodeThatIsNotSetUpYetCanBeLinked() throws IOException {
        for (String className : Catalog.nodes().names()) {
            if (className.matches(
                    ".*(Filter|Sender)|GeoTaggerMapper|SpeedMapper|DistanceMapper|ReverseGeocodeMapper")) {
                JsonNode verdict = link("buses", "new", BUSES, node("new", className, "'prevNodes': [INPUT]"));
                assertThat(verdict.get("reason").asText()).as(className).isEmpty();
            }
        }
    }

    @Test
    void samplesShowAtEveryNodeAndNothingIsSentOrWritten() throws IOException {
        try (ServerSocket destination = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url = "http://127.0.0.1:" + destination.getLocalPort() + "/";
            JsonNode nodes = preview(
                            "9007199254740993,8.5,49\n2,-3,40\n3,east,40\n",
                            BUSES,
                            node("east", "FeatureFilter", "'filter': '[x] > 0', 'prevNodes': 'buses'"),
                            node(
                                    "zones",
                                    "GeoFilter",
                                    "'prevNodes': 'east', 'connection': {'type': 'geojson', 'info': {'server': '" + url
                                            + "'}}"),
                            node("file", "FileSender", "'filePath': 'out.csv', 'prevNodes': 'east'"),
                            node(
                                    "alert",
                                    "NotificationSender",
                                    "'title': 'Bus [id]', 'url': '" + url + "', 'prevNodes': 'east'"),
                            node("unfinished", "HttpSender", "'prevNodes': 'east'"))
                    .get("nodes");

            assertThat(named(nodes, "node", "buses").get("count").asInt()).isEqualTo(2);
            assertThat(named(nodes, "node", "buses").at("/rejected/0/place").asText())
                    .contains("3");
            for (String node : List.of("east", "file", "unfinished")) {
                assertThat(named(nodes, "node", node).get("rows").toString())
                        .isEqualTo("[[\"9007199254740993\",\"8.5\",\"49\"]]");
            }
            assertThat(named(nodes, "node", "alert").at("/rows/0/0").asText()).isEqualTo("Bus 9007199254740993");
            assertThat(workspace.root().resolve("out.csv")).doesNotExist();
            destination.setSoTimeout(1);
            assertThatThrownBy(destination::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aScriptsProcessEndsWithItsPreview() throws IOException {
        String script = node(
                "script",
                "ScriptMapper",
                "'script': 'return {twice: 2 * record.x}', 'outputFields': {'name': 'twice', 'nType': 'DOUBLE'}, 'prevNodes': 'buses'");
        List<ProcessHandle> before = ProcessHandle.current().children().toList();

        assertThat(preview("1,8,49", BUSES, script).at("/nodes/1/rows/0/3").asText())
                .isEqualTo("16");
        assertThat(ProcessHandle.current().children().filter(ProcessHandle::isAlive))
                .isSubsetOf(before);
    }

    @Test
    void manyRecordsAreCountedAndTooManyRefused() throws IOException {
        JsonNode buses = preview("1,8,49\n".repeat(250), BUSES).at("/nodes/0");

        assertThat(buses.get("count").asInt()).isEqualTo(250);
        assertThat(buses.get("rows")).hasSize(Preview.MOST_ROWS);
        assertThat(preview("x".repeat(Preview.MOST_CHARACTERS + 1), BUSES)
                        .get("error")
                        .asText())
                .contains("at most");
    }

    @Test
    void guessesAReceiversFieldsFromASample() throws IOException {
        JsonNode guess = ask("guess", Map.of("text", "{\"name\": \"iss\", \"latitude\": 49.1, \"longitude\": 8.4}"))
                .json();

        assertThat(guess.at("/reader/className").asText()).isEqualTo("JsonFormatter");
        assertThat(guess.at("/metadata/xFieldName").asText()).isEqualTo("longitude");
        assertThat(ask("guess", Map.of("text", "[]")).status()).isEqualTo(422);
    }

    @Test
    void keepsEachModelsPositions() throws IOException {
        String positions = "{\"buses\":{\"x\":8.0,\"y\":96.0}}";

        owner.send("PUT", "/api/editor/layouts/fleet/a.streaming", positions);

        assertThat(owner.get("/api/editor/layouts/fleet/a.streaming").body()).isEqualTo(positions);
        assertThat(owner.get("/api/editor/layouts/a.streaming").body()).isEqualTo("{}");
    }
}
