package io.tracklight.compiler.report;

import io.tracklight.data.Field;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Draws a plan: its components with their tasks, and each edge with its grouping and fields. */
public final class GraphRenderer {
    /** The languages that a graph can be written in. */
    public enum Format {
        TEXT,
        DOT,
        MERMAID
    }

    private record Edge(int from, int to, String grouping, List<String> fields) {
        List<String> label() {
            List<String> lines = new ArrayList<>(List.of(grouping));
            lines.addAll(fields);
            return lines;
        }
    }

    private final Plan plan;
    private final List<Edge> edges = new ArrayList<>();
    private final StringBuilder out = new StringBuilder();

    private GraphRenderer(Plan plan) {
        this.plan = plan;
        Map<String, Integer> numbers = new HashMap<>();
        for (PlannedNode node : plan.nodes()) {
            int to = numbers.size();
            for (String input : node.inputs()) {
                int from = Objects.requireNonNull(numbers.get(input));
                PlannedNode source = plan.nodes().get(from);
                List<String> fields = source.output().visibleFields().stream()
                        .map(Field::toString)
                        .toList();
                edges.add(new Edge(from, to, Grouping.describe(source, node), fields));
            }
            numbers.put(node.name(), to);
        }
    }

    /** The text ends in a line break. It holds names and types alone, and no value of any key. */
    public static String render(Plan plan, Format format) {
        GraphRenderer renderer = new GraphRenderer(plan);
        switch (format) {
            case TEXT -> renderer.text();
            case DOT -> renderer.dot();
            case MERMAID -> renderer.mermaid();
        }
        return renderer.out.toString();
    }

    private void text() {
        line(Printable.of("topology " + plan.name()));
        Map<Integer, List<Edge>> leaving = edges.stream().collect(Collectors.groupingBy(Edge::from));
        for (int number = 0; number < plan.nodes().size(); number++) {
            line("");
            line(Printable.of(String.join("  ", label(number))));
            for (Edge edge : leaving.getOrDefault(number, List.of())) {
                line(Printable.of("  -> " + plan.nodes().get(edge.to()).name() + "  " + edge.grouping()));
                line(Printable.of("     " + String.join(", ", edge.fields())));
            }
        }
    }

    private void dot() {
        line("digraph " + dotText(List.of(plan.name())) + " {");
        line("  rankdir=LR;");
        for (int number = 0; number < plan.nodes().size(); number++) {
            String shape = isSpout(number) ? "ellipse" : "box";
            line("  n" + number + " [shape=" + shape + ", label=" + dotText(label(number)) + "];");
        }
        edges.forEach(
                edge -> line("  n" + edge.from() + " -> n" + edge.to() + " [label=" + dotText(edge.label()) + "];"));
        line("}");
    }

    private void mermaid() {
        line("flowchart LR");
        for (int number = 0; number < plan.nodes().size(); number++) {
            String label = mermaidText(label(number));
            line("  n" + number + (isSpout(number) ? "([" + label + "])" : "[" + label + "]"));
        }
        edges.forEach(edge -> line("  n" + edge.from() + " -->|" + mermaidText(edge.label()) + "| n" + edge.to()));
    }

    private List<String> label(int number) {
        PlannedNode node = plan.nodes().get(number);
        String tasks = node.parallelism() + (node.parallelism() == 1 ? " task" : " tasks");
        return List.of(node.name(), node.spec().name(), (isSpout(number) ? "spout, " : "bolt, ") + tasks);
    }

    private boolean isSpout(int number) {
        return plan.nodes().get(number) instanceof PlannedNode.Receiving;
    }

    private static String dotText(List<String> lines) {
        return quoted(lines, "\\n", line -> line.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("&", "&amp;"));
    }

    /** Mermaid reads labels as HTML and Markdown, so all that either could take for markup becomes an entity. */
    private static String mermaidText(List<String> lines) {
        return quoted(lines, "<br>", line -> line.chars()
                .mapToObj(c -> "\"#&<>`*|\\$%:".indexOf(c) < 0 ? String.valueOf((char) c) : "#" + c + ";")
                .collect(Collectors.joining()));
    }

    private static String quoted(List<String> lines, String lineBreak, UnaryOperator<String> escape) {
        return lines.stream().map(Printable::of).map(escape).collect(Collectors.joining(lineBreak, "\"", "\""));
    }

    private void line(String line) {
        out.append(line).append('\n');
    }
}
