package io.tracklight.compiler;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.listener;
import static io.tracklight.compiler.Models.messages;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.node;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.text;
import static io.tracklight.compiler.Models.with;
import static io.tracklight.compiler.Models.writer;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.testkit.SharedData;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ModelCompilerTest extends InModelFolder {
    private static final String FENCED = model(
            file("in"), filter("fast", "[x] > 0", "in"), geofence("fence", "fast"), writer("out", "out.txt", "fence"));

    @Test
    void plansEveryNodeAfterItsInputs() {
        Compilation compilation = compile(model(console("out", "fence"), geofence("fence", "in"), file("in")));

        assertThat(compilation.diagnostics()).isEmpty();
        assertThat(plan(compilation).nodes()).extracting(PlannedNode::name).containsExactly("in", "fence", "out");
        assertThat(plan(compilation).node("out").output().visibleNames())
                .startsWith("id", "x", "y")
                .contains("geoStatus");
        assertThat(compilation.packedFiles()).containsExactly(folder.resolve("zones.geojson"));
    }

    @Test
    void reportsIndependentProblemsAtOnceInTheOrderOfTheFile() {
        Compilation compilation = compile(model(
                listener("in").replace("'port': 0", "'port': 'many'"),
                filter("a", "[sped] > 5", "in"),
                with("'parallelism': 0", filter("b", "[heading] > 5", "a")),
                node("c", "FeatureMapper", "", "b"),
                geofence("fence", "c").replace("zones", "zone"),
                filter("d", "[addedByC] > 5", "fence"),
                console("out", "d", "e")));

        assertThat(compilation.diagnostics())
                .extracting(Models::underlined)
                .containsExactly(
                        "\"many\"", "[sped]", "0", "[heading]", "\"FeatureMapper\"", "\"zone.geojson\"", "\"e\"");
    }

    @Test
    void brokenSyntaxIsReportedOnceWhetherOrNotTheFieldsAreKnown() {
        Compilation compilation = compile(model(
                file("in"),
                filter("a", "[x] >", "in"),
                node("b", "Nope", "", "a"),
                filter("c", "[x] >", "b"),
                console("out", "c")));

        assertThat(messages(compilation))
                .hasSize(3)
                .endsWith(messages(compilation).get(0));
    }

    @Test
    void aGeofenceNeedsAnIdAndAPosition() {
        String bare = FENCED.replace("'idFieldName': 'id', ", "").replace("'name': 'y'", "'name': 'north'");

        assertThat(String.join("\n", messages(compile(bare)))).contains("feature ID", "position");
    }

    @Test
    void severalModelsMakeOneTopologyAndNamesTheyShareArePrefixed() {
        ModelText buses = text(
                folder,
                "a/buses.streaming",
                with(
                        "'sparkParameter': {'interval': 9000}, 'tracklight': {'workers': 2}",
                        model(file("bus"), console("out", "bus"))));
        ModelText ships = text(
                folder,
                "ships.streaming",
                with("'tracklight': {'workers': 3}", model(file("ship"), console("out", "ship"))));

        Compilation compilation = ModelCompiler.compile(List.of(buses, ships), options());

        Plan plan = plan(compilation);
        assertThat(plan.name()).isEqualTo("buses");
        assertThat(plan.nodes()).extracting(PlannedNode::name).containsExactly("bus", "ship", "buses.out", "ships.out");
        assertThat(plan.node("ships.out").inputs()).containsExactly("ship");
        assertThat(plan.interval()).isEqualTo(Duration.ofSeconds(5));
        assertThat(plan.workers()).isEqualTo(2);
        assertThat(messages(compilation))
                .containsExactly("this `workers` is ignored, because an earlier model gives another");
    }

    @Test
    void aWorkerCompilesTheSamePlanFromSerializedValuesAndItsOwnCopies() throws IOException, ClassNotFoundException {
        String model = FENCED.replace("> 0", "> ${LEAST}");
        Compilation submitted = compile(model, options().withEnvironment(Map.of("LEAST", "1", "UNUSED", "2")));
        Path copy = Files.move(folder.resolve("zones.geojson"), folder.resolve("copy.geojson"));
        CompileOptions shipped = options()
                .withEnvironment(submitted.usedVariables())
                .withPackedCopies(Map.of(submitted.packedFiles().get(0).toString(), copy.toString()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(text(folder, "buses.streaming", model));
            out.writeObject(shipped);
        }

        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        Compilation again =
                ModelCompiler.compile(List.of((ModelText) in.readObject()), (CompileOptions) in.readObject());

        assertThat(submitted.usedVariables()).isEqualTo(Map.of("LEAST", "1"));
        assertThat(plan(again).node("out").output())
                .isEqualTo(plan(submitted).node("out").output());
    }

    @Test
    void aModelInAnotherCharsetIsRefusedWithTheCure() throws IOException {
        Path file = Files.writeString(folder.resolve("notepad.streaming"), "{}", UTF_16);

        assertThatThrownBy(() -> ModelText.read(file)).hasMessageEndingWith("save it as UTF-8");
    }

    @Test
    void iServersOwnExampleCompilesOnceItsPathIsMapped() throws IOException {
        List<ModelText> example = List.of(ModelText.read(SharedData.path("format/models/file-to-console.streaming")));

        assertThat(error(ModelCompiler.compile(example, options())).hint()).contains("--map-path 'G:\\QQRev=FOLDER'");
        Compilation mapped =
                ModelCompiler.compile(example, options().withMapPaths(Map.of("G:\\QQRev", folder.toString())));
        assertThat(mapped.diagnostics()).isEmpty();
        assertThat(plan(mapped).nodes()).hasSize(2);
    }

    @Test
    @Timeout(20)
    void aLongChainCompiles() {
        List<String> nodes = new ArrayList<>(List.of(file("n0")));
        for (int i = 1; i < 4999; i++) {
            nodes.add(filter("n" + i, "[x] > " + i, "n" + (i - 1)));
        }
        nodes.add(console("out", "n4998"));

        assertThat(plan(compile(model(nodes.toArray(String[]::new)))).nodes()).hasSize(5000);
    }
}
