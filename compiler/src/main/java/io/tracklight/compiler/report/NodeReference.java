package io.tracklight.compiler.report;

import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.model.Catalog;
import io.tracklight.model.Key;
import io.tracklight.model.Spelling;
import io.tracklight.model.TypeWords;
import io.tracklight.model.ValueType;
import io.tracklight.node.Spec;
import io.tracklight.plugin.Shipped;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reference of the installed nodes and formatters, made from their declarations. */
public final class NodeReference {
    public static final String PLUGINS_HEADING = "\n## Nodes of plug-ins\n";

    private static final int WIDTH = 100;

    /** A key under its dotted path, such as {@code metadata.fieldInfos[].name}. */
    private record Row(String path, Key<?> key) {
        String type() {
            return key.type() instanceof ValueType.ListOf<?> list && list.items() instanceof ValueType.ObjectOf
                    ? "a list of objects"
                    : TypeWords.of(key.type());
        }

        String fallback() {
            return key.required() ? "required" : key.fallback() == null ? "" : "`" + key.fallback() + "`";
        }

        String help() {
            String aliases = key.aliases().isEmpty() ? "" : " Also `" + String.join("`, `", key.aliases()) + "`.";
            return key.help().strip().replace('\n', ' ') + aliases + (key.secret() ? " Secret." : "");
        }
    }

    private NodeReference() {}

    /** A line for each node and formatter, by kind. */
    public static String list() {
        int width = specs().mapToInt(spec -> spec.name().length()).max().orElse(0);
        StringBuilder out = new StringBuilder();
        byKind().forEach((kind, specs) -> {
            out.append(kind).append('\n');
            specs.forEach(spec -> out.append(
                    "  " + spec.name() + " ".repeat(width + 2 - spec.name().length()) + spec.summary() + "\n"));
            out.append('\n');
        });
        return out + "`tracklight nodes NAME` describes one.\n";
    }

    /** All about one node or formatter, for a terminal; empty for an unknown name. */
    public static Optional<String> describe(String name) {
        return Catalog.nodes()
                .find(name)
                .map(node -> describe(node.spec(), ModelKeys.of(node.type(), node.spec())))
                .or(() -> Catalog.formats()
                        .find(name)
                        .map(format -> describe(format.spec(), format.spec().keys())));
    }

    /** What to tell a user who asked for an unknown name. */
    public static String hint(String name) {
        return Shipped.offering(Catalog.lastPart(name))
                .map(Shipped::hint)
                .or(() -> Spelling.nearest(
                                Catalog.lastPart(name), specs().map(Spec::name).toList())
                        .map(Spelling::suggest))
                .orElse("`tracklight nodes` lists them");
    }

    private static String describe(Spec spec, List<Key<?>> keys) {
        StringBuilder out = new StringBuilder(spec.name() + ": " + spec.summary() + "\n" + spec.className() + "\n\n");
        spec.help().strip().lines().forEach(line -> out.append(line.startsWith("|") ? line + "\n" : wrap(line, "")));
        out.append(keys.isEmpty() ? "" : "\nKeys\n");
        for (Row row : rows("", keys)) {
            String fallback = row.key().fallback() == null ? row.fallback() : "default " + row.fallback();
            out.append(wrap(row.path() + ": " + row.type() + (fallback.isEmpty() ? "" : "; " + fallback), "  "));
            out.append(wrap(row.help(), "      "));
        }
        return out.toString();
    }

    private static String wrap(String text, String indent) {
        StringBuilder out = new StringBuilder();
        String rest = text;
        while (indent.length() + rest.length() > WIDTH && rest.lastIndexOf(' ', WIDTH - indent.length()) > 0) {
            int space = rest.lastIndexOf(' ', WIDTH - indent.length());
            out.append(indent).append(rest, 0, space).append('\n');
            rest = rest.substring(space + 1);
        }
        return out + indent + rest + "\n";
    }

    /** The whole reference as one page. An object that several nodes share is described once. */
    public static String markdown() {
        List<Key<?>> shared = sharedObjects();
        StringBuilder out = new StringBuilder("""
                # Nodes

                This page is generated from the nodes' declarations; `tracklight nodes NAME` shows the same.
                [Models](models.md) explains how nodes are put together. The nodes of plug-ins are [at the end](#nodes-of-plug-ins).

                | `className` | Does |
                | --- | --- |
                """);
        byKind().values().stream()
                .flatMap(List::stream)
                .forEach(spec -> out.append("| [`" + spec.name() + "`](#"
                        + spec.name().toLowerCase(Locale.ROOT) + ") | " + cell(spec.summary()) + " |\n"));
        out.append("\n## Shared keys\n\nEvery node has these:\n").append(table(rows("", ModelKeys.EVERY_NODE)));
        out.append("\nEvery sender also has:\n").append(table(rows("", List.of(ModelKeys.WHEN_DOWN))));
        for (Key<?> key : shared) {
            out.append("\n### " + key.name() + "\n").append(table(rows("", nested(key.type()))));
        }
        byKind().forEach((kind, specs) -> {
            out.append("\n## " + kind + "\n");
            specs.forEach(spec -> out.append(section(spec, shared)));
        });
        return out.toString();
    }

    /** What follows {@link #markdown} on the page, for nodes that are not installed by default. */
    public static String markdownOfPlugins(List<Spec> specs) {
        List<Key<?>> shared = sharedObjects();
        return PLUGINS_HEADING
                + "\nA model with one of these needs its [plug-in](plugins.md), such as `--plugin camel`.\n"
                + specs.stream().map(spec -> section(spec, shared)).collect(Collectors.joining());
    }

    private static String section(Spec spec, List<Key<?>> shared) {
        List<Row> rows = new ArrayList<>();
        for (Key<?> key : spec.keys()) {
            rows.addAll(shared.contains(key) ? List.of(new Row(key.name(), linked(key))) : rows("", List.of(key)));
        }
        return "\n### " + spec.name() + "\n\n" + spec.help().strip() + "\n" + table(rows);
    }

    private static Key<?> linked(Key<?> key) {
        String link = " See [" + key.name() + "](#" + key.name().toLowerCase(Locale.ROOT) + ").";
        return new Key<>(
                key.name(), key.type(), key.help() + link, key.required(), key.fallback(), key.aliases(), key.secret());
    }

    private static List<Key<?>> sharedObjects() {
        List<Key<?>> all = specs().<Key<?>>flatMap(spec -> spec.keys().stream()).toList();
        return all.stream()
                .filter(key -> !nested(key.type()).isEmpty() && all.indexOf(key) != all.lastIndexOf(key))
                .distinct()
                .toList();
    }

    private static String table(List<Row> rows) {
        return rows.isEmpty()
                ? ""
                : rows.stream()
                        .map(row -> Stream.of("`" + row.path() + "`", row.type(), row.fallback(), row.help())
                                .map(NodeReference::cell)
                                .collect(Collectors.joining(" | ", "| ", " |\n")))
                        .collect(Collectors.joining(
                                "", "\n| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n", ""));
    }

    private static String cell(String text) {
        return text.replace("|", "\\|");
    }

    private static List<Row> rows(String prefix, List<Key<?>> keys) {
        List<Row> rows = new ArrayList<>();
        for (Key<?> key : keys) {
            String path = prefix + key.name();
            rows.add(new Row(path, key));
            String step = key.type() instanceof ValueType.ListOf
                    ? "[]."
                    : key.type() instanceof ValueType.MapOf ? ".*." : ".";
            rows.addAll(rows(path + step, nested(key.type())));
        }
        return rows;
    }

    private static List<Key<?>> nested(ValueType<?> type) {
        if (type instanceof ValueType.ListOf<?> list) {
            return nested(list.items());
        } else if (type instanceof ValueType.MapOf<?> map) {
            return nested(map.values());
        }
        return type instanceof ValueType.ObjectOf object ? object.keys() : List.of();
    }

    private static Map<String, List<Spec>> byKind() {
        Map<String, List<Spec>> kinds = new LinkedHashMap<>();
        for (String kind : List.of("Receivers", "Filters", "Mappers", "Senders", "Formatters")) {
            kinds.put(kind, new ArrayList<>());
        }
        specs().forEach(spec ->
                kinds.computeIfAbsent(kindOf(spec), kind -> new ArrayList<>()).add(spec));
        kinds.values().removeIf(List::isEmpty);
        return kinds;
    }

    private static String kindOf(Spec spec) {
        return switch (spec.iServerPackage()) {
            case "receiver" -> "Receivers";
            case "filter" -> "Filters";
            case "sender" -> "Senders";
            case "formatter" -> "Formatters";
            default -> "Mappers";
        };
    }

    private static Stream<Spec> specs() {
        return Stream.concat(
                Catalog.nodes().entries().stream().map(Catalog.Entry::spec),
                Catalog.formats().entries().stream().map(Catalog.Entry::spec));
    }
}
