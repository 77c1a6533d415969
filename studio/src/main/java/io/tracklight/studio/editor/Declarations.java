package io.tracklight.studio.editor;

import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.compiler.parse.SecretFinder;
import io.tracklight.model.Binder;
import io.tracklight.model.Catalog;
import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The installed nodes and formatters, from which the page makes its palette and its forms.
 *
 * @param model the keys at a model's top level, but for its nodes
 */
record Declarations(List<Kind> nodes, List<Kind> formatters, List<Setting> model) {
    /** The page sets these itself, from the graph. */
    private static final Set<Key<?>> DRAWN =
            Set.of(Binder.CLASS_NAME, ModelKeys.NAME, ModelKeys.PREV_NODES, ModelKeys.NEXT_NODES, ModelKeys.STREAM);

    /**
     * A class of node or formatter.
     *
     * @param common the keys that it shares with all of its group
     */
    record Kind(
            String name,
            String className,
            String group,
            String summary,
            String help,
            boolean offered,
            List<Setting> keys,
            List<Setting> common) {}

    /**
     * A key.
     *
     * @param fallback the default as JSON text
     * @param secret whether all of its value is
     */
    record Setting(
            String name,
            Type type,
            String help,
            boolean required,
            @Nullable String fallback,
            List<String> aliases,
            boolean secret) {}

    /** What a value may be: a scalar's kind, or WHOLE, CHOICE, LIST, MAP or OBJECT. */
    record Type(String kind, List<String> choices, @Nullable Type items, List<Setting> keys) {}

    static Declarations installed() {
        return new Declarations(
                Catalog.nodes().entries().stream()
                        .map(node -> kind(
                                node.spec(),
                                ModelKeys.of(node.type(), node.spec()),
                                !node.type().needsProgram()))
                        .toList(),
                Catalog.formats().entries().stream()
                        .map(format -> kind(format.spec(), List.of(), true))
                        .toList(),
                settings(ModelKeys.TOP_LEVEL));
    }

    private static Kind kind(Spec spec, List<Key<?>> all, boolean offered) {
        return new Kind(
                spec.name(),
                spec.className(),
                spec.iServerPackage(),
                spec.summary(),
                spec.help(),
                offered,
                settings(spec.keys()),
                settings(all.stream().filter(key -> !spec.keys().contains(key)).toList()));
    }

    private static List<Setting> settings(List<Key<?>> keys) {
        return keys.stream()
                .filter(key -> !DRAWN.contains(key))
                .map(key -> new Setting(
                        key.name(),
                        type(key.type()),
                        key.help(),
                        key.required(),
                        key.fallback(),
                        key.aliases(),
                        SecretFinder.isWhollySecret(key)))
                .toList();
    }

    private static Type type(ValueType<?> type) {
        if (type instanceof ValueType.Choice<?> choice) {
            return new Type("CHOICE", List.copyOf(choice.words().keySet()), null, List.of());
        } else if (type instanceof ValueType.ListOf<?> list) {
            return new Type("LIST", List.of(), type(list.items()), List.of());
        } else if (type instanceof ValueType.MapOf<?> map) {
            return new Type("MAP", List.of(), type(map.values()), List.of());
        } else if (type instanceof ValueType.ObjectOf object) {
            return new Type("OBJECT", List.of(), null, settings(object.keys()));
        }
        String kind = type instanceof ValueType.Scalar<?> scalar ? scalar.kind().name() : "WHOLE";
        return new Type(kind, List.of(), null, List.of());
    }
}
