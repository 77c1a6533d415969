package io.tracklight.compiler.check;

import static io.tracklight.compiler.Models.READING;
import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.messages;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.node;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.underlined;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.Models;
import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostic;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topics, shared receivers and named settings. */
class SeveralModelsTest {
    private static final String SENDS = model(file("in"), node("out", "MemorySender", "'topic': 'buses'", "in"));
    private static final String USES_FILE = "'tracklight': {'settingsFiles': 'common/feeds.json'}";

    @TempDir
    Path folder;

    private Compilation compile(String... models) {
        List<ModelText> texts = IntStream.range(0, models.length)
                .mapToObj(i -> Models.text(folder, (char) ('a' + i) + ".streaming", models[i]))
                .toList();
        return ModelCompiler.compile(texts, CompileOptions.defaults());
    }

    private static String reads(String keys) {
        return model(node("topic", "MemoryReceiver", keys), console("screen", "topic"));
    }

    private static String shares(String name, String port, String reader) {
        String feed = node(name, "SocketServerReceiver", "'shared': true, 'port': " + port + ", " + READING);
        return model(feed, console(reader, name));
    }

    private void writeSettings(String json) throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("common")).resolve("feeds.json"), json.replace('\'', '"'));
    }

    @Test
    void aTopicIsAnEdgeWhateverTheModelsOrder() {
        Plan plan = plan(compile(reads("'topic': 'buses'"), SENDS));

        assertThat(plan.nodes()).extracting(PlannedNode::name).containsExactly("in", "out", "topic", "screen");
        assertThat(plan.node("screen").output()).isEqualTo(plan.node("in").output());
    }

    @Test
    void aTopicsReceiverCanChooseAndComputeFields() {
        String metadata =
                "'topic': 'buses', 'metadata': {'fieldInfos': [{'name': 'east', 'source': 'x', 'nType': '%s'},"
                        + " {'name': 'far', 'expression': '[east] > 9', 'nType': 'BOOLEAN'}]}";

        assertThat(plan(compile(SENDS, reads(metadata.formatted("DOUBLE"))))
                        .node("screen")
                        .output()
                        .visibleNames())
                .containsExactly("east", "far");
        assertThat(error(compile(SENDS, reads(metadata.formatted("INT32")))).message())
                .isEqualTo("the topic's `x` is DOUBLE, not INT32");
    }

    @Test
    void aMistypedTopicIsReportedAtBothEnds() {
        Compilation compilation = compile(SENDS, reads("'topic': 'busses'"));

        assertThat(compilation.errors())
                .singleElement()
                .extracting(Diagnostic::hint)
                .isEqualTo("did you mean `buses`?");
        assertThat(compilation.warnings())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("go nowhere");
    }

    @Test
    void topicsCannotLeadInACircle() {
        String loop = model(
                node("from", "MemoryReceiver", "'topic': 't'"),
                filter("keep", "true", "from"),
                node("to", "MemorySender", "'topic': 't'", "keep"));

        assertThat(error(compile(loop)).message()).startsWith("these nodes form a cycle");
    }

    @Test
    void equalSharedReceiversBecomeOneSpout() {
        Compilation compilation = compile(shares("sensor", "9000", "hot"), shares("sensor", "'9000'", "cold"));

        assertThat(compilation.diagnostics()).isEmpty();
        assertThat(plan(compilation).readersOf("sensor"))
                .extracting(PlannedNode::name)
                .containsExactly("hot", "cold");
    }

    @Test
    void sharedReceiversThatDifferStayApartWithAWarning() {
        Compilation compilation = compile(shares("sensor", "9000", "hot"), shares("sensor", "9001", "cold"));

        assertThat(plan(compilation).node("cold").inputs()).containsExactly("b.sensor");
        assertThat(messages(compilation)).singleElement().asString().contains("its settings differ");
    }

    @Test
    void aNodeOverridesNamedSettingsKeyByKeyAndTheirPathsStartAtTheirFile() throws IOException {
        writeSettings("{'zones': {'className': 'StaticRDDJoinMapper', 'csvFile': 'routes.csv', 'idFields': ['id']},"
                + " 'feed': {'className': 'SocketServerReceiver', 'port': 1, " + READING + "}}");
        Files.writeString(folder.resolve("common/routes.csv"), "id,route\n");
        String nodes = model(
                "'in': {'use': 'feed', 'metadata': {'epsg': 3857}}",
                "'join': {'use': 'zones', 'prevNodes': ['in']}",
                console("screen", "join"));

        Compilation compilation = compile(with(USES_FILE, nodes));

        Schema schema = plan(compilation).node("screen").output();
        assertThat(schema.epsg()).isEqualTo(3857);
        assertThat(schema.visibleNames()).containsExactly("id", "x", "y", "route");
        assertThat(compilation.packedFiles()).contains(folder.resolve("common/feeds.json"));
    }

    @Test
    void aMistakeIsShownInTheFileThatHasIt() throws IOException {
        writeSettings("{'feed': {'className': 'SocketServerReceiver', 'port': 'many', " + READING + "}}");

        Diagnostic inFile = error(compile(with(USES_FILE, model("'in': {'use': 'feed'}", console("screen", "in")))));
        Diagnostic inModel = error(compile(with(USES_FILE, model("'in': {'use': 'fead'}", console("screen", "in")))));

        assertThat(inFile.span().file()).endsWith("feeds.json");
        assertThat(underlined(inFile)).contains("many");
        assertThat(inModel.hint()).isEqualTo("did you mean `feed`?");
    }
}
