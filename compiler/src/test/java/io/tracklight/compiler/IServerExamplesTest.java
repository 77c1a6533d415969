package io.tracklight.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node examples in iServer's help, each set into the smallest model around it. Compiling contacts nothing. */
class IServerExamplesTest {
    /** An object with a node's class, and at most objects two deep inside it. */
    private static final Pattern NODE = Pattern.compile("\\{(?:[^{}]++|\\{(?:[^{}]++|\\{[^{}]*+})*+})*+}");

    private static final Pattern CLASS = Pattern.compile("streaming\\.(receiver|map|sender)\\.(\\w+)");
    private static final String READING = """
            "reader": {"className": "CSVFormatter"}, "metadata": {"idFieldName": "ID", "fieldInfos": [
              {"name": "ID", "nType": "INT32"}, {"name": "X", "nType": "DOUBLE"}, {"name": "Y", "nType": "DOUBLE"},
              {"name": "F1", "nType": "TEXT"}, {"name": "F2", "nType": "TEXT"}, {"name": "Fcal", "nType": "DOUBLE"}]},""";

    @TempDir
    Path folder;

    @Test
    void everyExampleCompilesOnceItsThreeTyposAreMended() throws IOException {
        String help = Files.readString(SharedData.path("sources/iserver-streaming-model.txt"))
                .replace('\u00A0', ' ')
                .replace(": Fcal,", ": \"Fcal\",")
                .replace("F1 and F2,", "F1 and F2\",")
                .replace("\"ES sender", "\"ES sender\",");
        Files.writeString(folder.resolve("airports.geojson"), """
                {"type": "Feature", "properties": {"NAME": "PEK"},
                 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}}""");
        CompileOptions options = CompileOptions.defaults()
                .withWorkingFolder(folder.toString())
                .withMapPaths(Map.of("Z:\\airport.udb", "airports.geojson", "hdfs:///data", "data", "G:", "data"));
        Set<String> classes = new TreeSet<>();

        for (String node : NODE.matcher(help).results().map(MatchResult::group).toList()) {
            Matcher className = CLASS.matcher(node);
            if (className.find()) {
                ModelText model = new ModelText("help.streaming", folder.toString(), around(node, className.group(1)));
                assertThat(ModelCompiler.compile(List.of(model), options).errors())
                        .as(node)
                        .isEmpty();
                classes.add(className.group(2));
            }
        }

        assertThat(classes).hasSize(17);
    }

    private static String around(String example, String family) {
        String node = example.replaceAll("\"(prevNodes|nextNodes)\" *: *\\[[^]]*],", "");
        if (!family.equals("receiver")) {
            String feed =
                    "{" + READING + "\"className\": \"SocketServerReceiver\", \"port\": 0, \"nextNodes\": [\"node\"]}";
            node += ", \"feed\": " + feed;
        } else if (!node.contains("\"reader\"")) {
            node = "{" + READING + node.substring(1);
        }
        return "{\"stream\": {\"nodeDic\": {\"node\": " + node + "}}}";
    }
}
