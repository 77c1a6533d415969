package io.tracklight.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.model.Diagnostic;
import io.tracklight.plan.Plan;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Small models for tests, written with single quotes for double ones. */
public final class Models {
    public static final String FIELDS = "{'name': 'id', 'source': '0', 'nType': 'TEXT'},"
            + " {'name': 'x', 'source': '1', 'nType': 'DOUBLE'}, {'name': 'y', 'source': '2', 'nType': 'DOUBLE'}";
    public static final String READING = "'reader': {'className': 'CSVFormatter'},\n"
            + "'metadata': {'idFieldName': 'id', 'fieldInfos': [" + FIELDS + "]}";

    private Models() {}

    public static String node(String name, String className, String keys, String... inputs) {
        String edges = Arrays.stream(inputs).map(input -> "'" + input + "'").collect(Collectors.joining(", "));
        return "'" + name + "': {'className': '" + className + "',\n" + (keys.isEmpty() ? "" : keys + ",\n")
                + "'prevNodes': [" + edges + "]}";
    }

    public static String file(String name) {
        return node(name, "SingleTextFileReceiver", "'filePath': 'in.csv', " + READING);
    }

    public static String listener(String name) {
        return node(name, "SocketServerReceiver", "'port': 0, " + READING);
    }

    public static String filter(String name, String expression, String... inputs) {
        return node(name, "FeatureFilter", "'filter': '" + expression + "'", inputs);
    }

    public static String geofence(String name, String... inputs) {
        return node(
                name,
                "GeoTaggerMapper",
                "'connection': {'type': 'geojson', 'info': [{'server': 'zones.geojson'}]},"
                        + " 'fenceID': 'id', 'fenceName': 'name'",
                inputs);
    }

    public static String console(String name, String... inputs) {
        return node(name, "ConsoleSender", "", inputs);
    }

    public static String writer(String name, String path, String... inputs) {
        return node(name, "FileSender", "'filePath': '" + path + "'", inputs);
    }

    /** Adds keys to a node, or to the top level of a model. */
    public static String with(String keys, String object) {
        int open = object.indexOf('{') + 1;
        return object.substring(0, open) + keys + ",\n" + object.substring(open);
    }

    public static String model(String... nodes) {
        return "{'stream': {'nodeDic': {\n" + String.join(",\n", nodes) + "\n}}}";
    }

    public static ModelText text(Path folder, String file, String model) {
        return new ModelText(file, folder.toString(), model.replace('\'', '"'));
    }

    public static Plan plan(Compilation compilation) {
        assertThat(compilation.errors()).isEmpty();
        return compilation.plan().orElseThrow();
    }

    /** The one diagnostic, which must be an error. */
    public static Diagnostic error(Compilation compilation) {
        assertThat(compilation.diagnostics()).hasSize(1).isEqualTo(compilation.errors());
        assertThat(compilation.plan()).isEmpty();
        return compilation.errors().get(0);
    }

    public static List<String> messages(Compilation compilation) {
        return compilation.diagnostics().stream().map(Diagnostic::message).toList();
    }

    public static String underlined(Diagnostic diagnostic) {
        return diagnostic
                .span()
                .text()
                .substring(diagnostic.span().from(), diagnostic.span().to());
    }
}
