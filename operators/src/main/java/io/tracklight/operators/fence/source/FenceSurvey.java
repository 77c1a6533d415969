package io.tracklight.operators.fence.source;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Settings;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * What a fence file holds, for choosing the keys of a first model.
 *
 * @param type its {@code connection.type}
 * @param uniqueAttributes those that every feature has, each with a value of its own
 */
public record FenceSurvey(String type, int features, List<String> attributes, List<String> uniqueAttributes) {
    /** An IOException says why the file cannot be read without more keys. */
    public static FenceSurvey of(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        FileKind kind = FileKind.ofExtension(name.substring(name.lastIndexOf('.') + 1))
                .orElse(name.endsWith(".zip") ? FileKind.SHAPEFILE : FileKind.GEOJSON);
        FolderContext context = new FolderContext(Path.of(""));
        String server = new String(JsonStringEncoder.getInstance().quoteAsString(file.toString()));
        String keys =
                "{\"connection\": {\"type\": \"%s\", \"info\": [{\"server\": \"%s\"}]}}".formatted(kind.word(), server);
        try {
            Settings node = new Binder(context.diagnostics())
                    .bind(keys, FenceLoader.KEYS)
                    .orElseThrow(Unplannable::new);
            List<String> attributes =
                    List.copyOf(read(node, kind, List.of(), context).attributes());
            Layer layer = read(node, kind, attributes, context);
            List<String> unique = attributes.stream()
                    .filter(attribute -> isUnique(layer, attribute))
                    .toList();
            return new FenceSurvey(kind.word(), layer.features().size(), attributes, unique);
        } catch (Unplannable e) {
            Diagnostic last =
                    context.diagnostics().all().get(context.diagnostics().all().size() - 1);
            throw new IOException(last.message() + "; " + last.hint(), e);
        }
    }

    private static Layer read(Settings node, FileKind kind, List<String> wanted, PlanContext context) {
        Settings item = FenceLoader.items(node, context).get(0);
        FenceFile file =
                new FenceFile(context.packedFile(item.get(SourceKeys.SERVER)), List.of(item, node), wanted, context);
        return FenceLoader.read(file, kind).get(0);
    }

    private static boolean isUnique(Layer layer, String attribute) {
        int column = layer.attribute(attribute);
        Set<Object> seen = new HashSet<>();
        return layer.features().stream()
                .map(feature -> feature.value(column))
                .allMatch(value -> value != null && seen.add(value));
    }
}
