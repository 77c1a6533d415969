package io.tracklight.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.IServerHelp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node examples in iServer's help, each set into the smallest model around it. Compiling contacts nothing. */
class IServerExamplesTest {
    @TempDir
    Path folder;

    @Test
    void everyExampleCompilesOnceItsThreeTyposAreMended() throws IOException {
        Files.writeString(folder.resolve("airports.geojson"), """
                {"type": "Feature", "properties": {"NAME": "PEK"},
                 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}}""");
        CompileOptions options = CompileOptions.defaults()
                .withWorkingFolder(folder.toString())
                .withMapPaths(Map.of("Z:\\airport.udb", "airports.geojson", "hdfs:///data", "data", "G:", "data"));
        Set<String> classes = new TreeSet<>();

        for (IServerHelp.Example example : IServerHelp.examples()) {
            ModelText model = new ModelText("help.streaming", folder.toString(), around(example));
            assertThat(ModelCompiler.compile(List.of(model), options).errors())
                    .as(example.json())
                    .isEmpty();
            classes.add(example.type());
        }

        assertThat(classes).hasSize(17);
    }

    private static String around(IServerHelp.Example example) {
        String feed = ", \"feed\": {" + IServerHelp.READING
                + "\"className\": \"SocketServerReceiver\", \"port\": 0, \"nextNodes\": [\"node\"]}";
        return "{\"stream\": {\"nodeDic\": {\"node\": " + example.json()
                + (example.family().equals("receiver") ? "" : feed) + "}}}";
    }
}
