package io.tracklight.model;

import io.tracklight.node.FormatType;
import io.tracklight.node.Internal;
import io.tracklight.node.NodeType;
import io.tracklight.node.Spec;
import io.tracklight.plugin.Plugins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kinds of node or formatter that a {@code className} can name. The name is only ever looked up, never loaded. */
@Internal
public final class Catalog<T> {
    /** A kind with its declaration. */
    public record Entry<T>(T type, Spec spec) {}

    private static volatile @Nullable Catalog<NodeType> nodes;
    private static volatile @Nullable Catalog<FormatType> formats;

    private final List<T> types;
    private final List<Entry<T>> entries = new ArrayList<>();

    private Catalog(List<T> types, Function<T, Spec> spec) {
        this.types = types;
        types.forEach(type -> entries.add(new Entry<>(type, spec.apply(type))));
        entries.sort(Comparator.comparing(entry -> entry.spec().name()));
    }

    /** The known one, unless plug-ins have been loaded since it was made. */
    private static <T> Catalog<T> current(@Nullable Catalog<T> known, Class<T> contract, Function<T, Spec> spec) {
        List<T> types = Plugins.all(contract);
        return known != null && known.types.equals(types) ? known : new Catalog<>(types, spec);
    }

    public static Catalog<NodeType> nodes() {
        Catalog<NodeType> current = current(nodes, NodeType.class, NodeType::spec);
        nodes = current;
        return current;
    }

    public static Catalog<FormatType> formats() {
        Catalog<FormatType> current = current(formats, FormatType.class, FormatType::spec);
        formats = current;
        return current;
    }

    /** What follows the last dot. */
    public static String lastPart(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    /** By name. */
    public List<Entry<T>> entries() {
        return List.copyOf(entries);
    }

    /** Looks up the full iServer name or its last part, in any case. */
    public Optional<Entry<T>> find(String className) {
        boolean full = className.indexOf('.') >= 0;
        return entries.stream()
                .filter(entry -> className.equalsIgnoreCase(
                        full ? entry.spec().className() : entry.spec().name()))
                .findFirst();
    }

    /** The name that an unknown one was meant to be, in full where only its package is wrong. */
    public Optional<String> nearest(String className) {
        String name = lastPart(className);
        return find(name).map(entry -> entry.spec().className()).or(() -> Spelling.nearest(name, names()));
    }

    public List<String> names() {
        return entries.stream().map(entry -> entry.spec().name()).toList();
    }
}
