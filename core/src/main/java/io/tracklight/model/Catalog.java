package io.tracklight.model;

import io.tracklight.node.FormatType;
import io.tracklight.node.NodeType;
import io.tracklight.node.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;

/** The kinds of node or formatter that a {@code className} can name. The name is only ever looked up, never loaded. */
public final class Catalog<T> {
    /** A kind with its declaration. */
    public record Entry<T>(T type, Spec spec) {}

    private static final class InstalledNodes {
        static final Catalog<NodeType> ALL = new Catalog<>(load(NodeType.class), NodeType::spec);
    }

    private static final class InstalledFormats {
        static final Catalog<FormatType> ALL = new Catalog<>(load(FormatType.class), FormatType::spec);
    }

    private final List<Entry<T>> entries = new ArrayList<>();

    private Catalog(Iterable<T> types, Function<T, Spec> spec) {
        types.forEach(type -> entries.add(new Entry<>(type, spec.apply(type))));
        entries.sort(Comparator.comparing(entry -> entry.spec().name()));
    }

    private static <T> Iterable<T> load(Class<T> service) {
        return ServiceLoader.load(service, service.getClassLoader());
    }

    public static Catalog<NodeType> nodes() {
        return InstalledNodes.ALL;
    }

    public static Catalog<FormatType> formats() {
        return InstalledFormats.ALL;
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
