package io.tracklight.compiler.check;

import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.compiler.parse.ParsedModel;
import io.tracklight.compiler.parse.ParsedNode;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Spec;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the receivers with {@code "shared": true} and equal settings, which become one. */
final class SharedReceivers {
    private SharedReceivers() {}

    /** For each receiver that gives way, the one that stands for it: the first by name, whatever the models' order. */
    static IdentityHashMap<ParsedNode, ParsedNode> find(List<ParsedModel> models, Diagnostics diagnostics) {
        Map<Object, List<ParsedNode>> bySettings = new LinkedHashMap<>();
        Map<String, Object> settingsByName = new HashMap<>();
        for (ParsedModel model : models) {
            for (ParsedNode node : model.nodes()) {
                if (node.kind() != null
                        && node.complete()
                        && node.settings().find(ModelKeys.SHARED).orElse(false)) {
                    Object settings = plain(node.kind().spec(), node.settings(), model);
                    bySettings
                            .computeIfAbsent(settings, same -> new ArrayList<>())
                            .add(node);
                    if (!settings.equals(
                            settingsByName.computeIfAbsent(node.name().value(), name -> settings))) {
                        diagnostics.warning(
                                node.settings().span(ModelKeys.SHARED),
                                "another shared receiver is named "
                                        + Spelling.quote(node.name().value())
                                        + ", but its settings differ, so each reads by itself",
                                "to share one, define it once in a settings file and `use` it in both models");
                    }
                }
            }
        }
        IdentityHashMap<ParsedNode, ParsedNode> standIns = new IdentityHashMap<>();
        for (List<ParsedNode> equal : bySettings.values()) {
            equal.sort(Comparator.comparing(node -> node.name().value()));
            equal.stream().skip(1).forEach(node -> standIns.put(node, equal.get(0)));
        }
        return standIns;
    }

    private static Object plain(Spec spec, Settings settings, ParsedModel model) {
        return List.of(spec.name(), plain(spec.keys(), settings, model));
    }

    private static Map<String, Object> plain(List<Key<?>> keys, Settings settings, ParsedModel model) {
        Map<String, Object> values = new HashMap<>();
        for (Key<?> key : keys) {
            settings.find(key).ifPresent(value -> values.put(key.name(), plain(key.type(), value, model)));
        }
        return values;
    }

    /** A value without its place in the model, so that equal ones are equal. */
    private static Object plain(ValueType<?> type, Object value, ParsedModel model) {
        if (type instanceof ValueType.ObjectOf object) {
            return plain(object.keys(), (Settings) value, model);
        } else if (type instanceof ValueType.ListOf<?> list) {
            return ((List<?>) value)
                    .stream().map(item -> plain(list.items(), item, model)).toList();
        } else if (type instanceof ValueType.MapOf<?> map) {
            Map<String, Object> members = new HashMap<>();
            ((Map<?, ?>) value)
                    .forEach((key, member) -> members.put(key.toString(), plain(map.values(), member, model)));
            return members;
        } else if (value instanceof ChosenFormat format) {
            return plain(format.type().spec(), format.settings(), model);
        } else if (value instanceof Text text) {
            return type.equals(ValueType.PATH) ? place(text, model) : text.value();
        }
        return value;
    }

    /** The same relative path is another file in another folder. */
    private static String place(Text path, ParsedModel model) {
        try {
            return path.value().contains(":")
                    ? path.value()
                    : Path.of(model.folderOf(path))
                            .resolve(path.value())
                            .normalize()
                            .toString();
        } catch (InvalidPathException reportedLater) {
            return path.value();
        }
    }
}
