package io.tracklight.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tracklight.data.FieldType;
import io.tracklight.model.Diagnostic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.storm.Config;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopologyCompilerTest {
    private static final Path HARBOUR = Path.of(System.getProperty("tracklight.root"), "examples", "harbour");
    private static final TopologyCompiler LOCAL = TopologyCompiler.forLocalCluster();

    private final ModelBuilder model = new ModelBuilder("buses");
    private final ModelBuilder.Node buses =
            model.node("Buses", "SpoutReceiver").field("bus", FieldType.TEXT).field("speed", FieldType.DOUBLE);
    private final FeederSpout spout = new FeederSpout(new Fields("bus", "speed"));

    private static InvalidModelException refusal(TopologyCompiler compiler, Model model) {
        return catchThrowableOfType(InvalidModelException.class, () -> compiler.compile(model));
    }

    @Test
    void aFileOrItsTextBecomesOneComponentForEachNode() throws Exception {
        Model file = Model.read(HARBOUR.resolve("harbour.streaming"));

        for (Model each : List.of(file, Model.of("harbour", file.text()).in(HARBOUR))) {
            CompiledModel harbour = LOCAL.compile(each);
            assertThat(harbour.name()).isEqualTo("harbour");
            assertThat(harbour.topology().get_spouts()).containsOnlyKeys("Ferries");
            assertThat(harbour.topology().get_bolts()).containsOnlyKeys("Zones", "Trim", "Console");
            assertThat(Utils.isValidConf(harbour.config())).isTrue();
        }
    }

    @Test
    void everyProblemComesWithItsPlaceAndAHint() {
        buses.then("Fast", "FeatureFilter").set("filter", "[sped] > 5").then("Out", "BoltSender");

        InvalidModelException refusal = refusal(TopologyCompiler.forCluster(), model.build());

        assertThat(refusal.diagnostics())
                .extracting(Diagnostic::message)
                .containsExactlyInAnyOrder("unknown field `sped`", "on a cluster the model needs a `checkPointDir`");
        assertThat(refusal).hasMessageContainingAll("buses:", "[sped] > 5", "did you mean `speed`?", "2 errors");
    }

    @Test
    void theBuilderWritesJavaValuesAsAModelHasThem() throws Exception {
        ModelBuilder small = new ModelBuilder("small").set("sparkParameter.interval", Duration.ofSeconds(2));
        ModelBuilder.Node last = small.node("A", "X")
                .set("a.b", List.of(1, 2.5, true))
                .set("a.c", FieldType.TEXT)
                .then("B", "Y");
        small.node("C", "Z").set("path", Path.of("in")).then(last);

        assertThat(small.build().text()).isEqualToIgnoringWhitespace("""
                {"sparkParameter": {"interval": 2000}, "stream": {"nodeDic": {
                  "A": {"className": "X", "a": {"b": [1, 2.5, true], "c": "TEXT"}, "nextNodes": ["B"]},
                  "B": {"className": "Y"},
                  "C": {"className": "Z", "path": "in", "nextNodes": ["B"]}}}}""");
        assertThatThrownBy(() -> small.node("A", "X")).hasMessageContaining("`A` already");
        assertThatThrownBy(() -> last.set("key", Double.NaN)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void onlyTheVariablesThatAModelUsesTravel() throws Exception {
        buses.then("Fast", "FeatureFilter").set("filter", "[speed] > ${LIMIT}").then("Out", "ConsoleSender");

        CompiledModel compiled =
                LOCAL.set("LIMIT", "8765").compile(model.build()).feed("Buses", spout);

        assertThat(new String(Utils.thriftSerialize(compiled.topology()), UTF_8))
                .contains("8765")
                .doesNotContain(System.getenv("PATH"));
        assertThat(compiled.config().toString()).doesNotContain("8765", "speed");
    }

    @Test
    void addingNodesKeepsWhatTheUserHasSetAndTunesNothingOfTheirs() throws Exception {
        model.set("tracklight.workers", 3);
        buses.then("Out", "BoltSender").set("eventIdFieldName", "event");
        CompiledModel compiled = LOCAL.compile(model.build()).feed("Buses", spout);
        Config config = new Config();
        config.setNumWorkers(2);
        config.setMaxSpoutPending(100);
        config.registerSerialization(UUID.class);

        compiled.addTo(new TopologyBuilder(), config);

        assertThat(compiled.fields("Out")).containsExactly("bus", "speed", "event");
        assertThat(config)
                .containsEntry(Config.TOPOLOGY_WORKERS, 2)
                .containsEntry(Config.TOPOLOGY_MAX_SPOUT_PENDING, 100)
                .doesNotContainKeys(Config.TOPOLOGY_BOLT_WAIT_STRATEGY, Config.TOPOLOGY_SPOUT_WAIT_STRATEGY);
        assertThat(config.get(Config.TOPOLOGY_KRYO_REGISTER).toString()).contains("UUID", "MessageSerializer");
        assertThatThrownBy(() -> compiled.addTo(new TopologyBuilder(), config))
                .hasMessageContaining("one call of compile");
    }

    @Test
    void wrongWiringIsRefusedBeforeAnythingIsSubmitted() throws Exception {
        buses.set("identityFields", List.of("bus", "report")).then("Out", "BoltSender");
        CompiledModel compiled = LOCAL.compile(model.build());

        assertThatThrownBy(compiled::topology).hasMessageContaining("`Buses` has no spout");
        assertThatThrownBy(() -> compiled.feed("Out", spout)).hasMessageContaining("only a SpoutReceiver");
        assertThatThrownBy(() -> compiled.feed("Buses", spout))
                .hasMessage("`Buses` needs the field `report`, and the spout's stream `default` has only [bus, speed]");
        assertThatThrownBy(compiled.feed("Buses", new FeederSpout(new Fields("bus", "report")))::topology)
                .hasMessageContaining("call addTo");
    }

    @Test
    void theGuaranteeTellsWhetherAReplayedTupleCountsTwice() throws Exception {
        buses.then("Out", "BoltSender");
        assertThat(LOCAL.compile(model.build()).guarantee()).contains("is a new record");

        buses.set("identityFields", List.of("report"));
        assertThat(LOCAL.compile(model.build()).guarantee())
                .contains("every record of a fault-free run", "counts once");
    }

    @Test
    void aModelTestThatFailsSaysHow(@TempDir Path folder) throws Exception {
        buses.then("Out", "BoltSender");
        Files.writeString(folder.resolve("buses.streaming"), model.build().text());
        Files.writeString(folder.resolve("buses.test.json"), """
                {"tests": [
                  {"name": "right", "input": [{"records": [{"speed": 5}]}], "expect": {"Out": [{"speed": 5}]}},
                  {"name": "wrong", "input": [{"records": [{"speed": 5}]}], "expect": {"Out": [{"speed": 6}]}}]}""");

        List<ModelTestResult> results = ModelTestResult.of(folder);

        assertThat(results).extracting(ModelTestResult::passed).containsExactly(true, false);
        assertThatThrownBy(results.get(1)::assertPassed)
                .hasMessageContainingAll("buses.test.json:3 wrong", "expected 6");
    }
}
