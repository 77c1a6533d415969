package io.tracklight.cli.init;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.compiler.guess.ReceiverGuess;
import io.tracklight.operators.fence.source.FenceSurvey;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a model that reads a file and prints its records, or with fences its entries and exits. */
public final class StarterModel {
    private StarterModel() {}

    /** Paths in it are absolute, so that it runs wherever it is saved. */
    public static String write(Path data, Charset charset, @Nullable Path fences, Consumer<String> guesses)
            throws IOException {
        ReceiverGuess guess = ReceiverGuess.ofFile(data, charset, guesses);
        Map<String, Object> receiver = node("SingleTextFileReceiver");
        receiver.put("filePath", literal(data));
        receiver.put("reader", guess.reader());
        receiver.put("metadata", guess.metadata());
        receiver.put("nextNodes", List.of(fences == null ? "Console" : "Fences"));
        Map<String, Object> nodes = new LinkedHashMap<>(Map.of("Positions", receiver));
        if (fences != null) {
            nodes.put("Fences", geofence(fences, guesses));
        }
        Map<String, Object> console = node("ConsoleSender");
        console.put("formatter", node("GeoJsonFormatter"));
        nodes.put("Console", console);
        Map<String, Object> model = new LinkedHashMap<>(Map.of("version", 9000));
        model.put("stream", Map.of("nodeDic", nodes));
        return print(model);
    }

    private static Map<String, Object> geofence(Path file, Consumer<String> guesses) throws IOException {
        FenceSurvey survey = FenceSurvey.of(file);
        Map<String, Object> connection = new LinkedHashMap<>(Map.of("type", survey.type()));
        connection.put("info", List.of(Map.of("server", literal(file))));
        Map<String, Object> node = node("GeoTaggerMapper");
        node.put("connection", connection);
        Optional<String> name = first(survey.attributes(), "name", "name_?en", ".*name", "name.*|zone|label|title|名称");
        Optional<String> id = first(survey.uniqueAttributes(), "id|code", ".*(id|code|fips)")
                .or(() -> name.filter(survey.uniqueAttributes()::contains));
        id.ifPresent(attribute -> node.put("fenceID", attribute));
        name.ifPresent(attribute -> node.put("fenceName", attribute));
        guesses.accept("fences: " + survey.features() + " in " + survey.type() + ", told apart by "
                + id.map(attribute -> "`" + attribute + "`").orElse("record number")
                + name.map(attribute -> " and named by `" + attribute + "`").orElse(""));
        node.put("statuses", List.of("ENTER", "EXIT"));
        node.put("nextNodes", List.of("Console"));
        return node;
    }

    private static Optional<String> first(List<String> names, String... patterns) {
        return Stream.of(patterns)
                .flatMap(pattern -> names.stream().filter(name -> name.matches("(?i)" + pattern)))
                .findFirst();
    }

    private static Map<String, Object> node(String className) {
        return new LinkedHashMap<>(Map.of("className", className));
    }

    private static String literal(Path file) {
        return file.toAbsolutePath().normalize().toString().replace("${", "$${");
    }

    /** Each field on one line. */
    private static String print(Map<String, Object> model) throws IOException {
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                .withArrayIndenter(new DefaultIndenter("  ", "\n"));
        return new ObjectMapper()
                .writer(printer)
                .writeValueAsString(model)
                .replaceAll("\\{\n *(\"name\": .*)\n *(\"source\": .*)\n *(\"nType\": .*)\n *}", "{$1 $2 $3}");
    }
}
