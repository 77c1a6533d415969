package io.tracklight.compiler.plan;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.Sketch;
import io.tracklight.compiler.check.Graph;
import io.tracklight.compiler.check.Merge;
import io.tracklight.compiler.check.Vertex;
import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.expression.Expression;
import io.tracklight.format.Formats;
import io.tracklight.model.Catalog;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.NodeType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import io.tracklight.node.Unplannable;
import io.tracklight.plan.PlannedNode;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Plans the nodes from the receivers down. Behind a faulty node it goes on wherever the fields are certain all the
 * same; elsewhere it reports only what cannot depend on them.
 */
public final class NodePlanner {
    /** Has what most nodes ask of their input, so that their planning gets as far as their files. */
    private static final Schema STAND_IN = Schema.of(
                    new Field("id", FieldType.TEXT), new Field("x", FieldType.DOUBLE), new Field("y", FieldType.DOUBLE))
            .withRole(Role.ID, 0)
            .withRole(Role.X, 1)
            .withRole(Role.Y, 2)
            .withPosition(FeatureType.POINT, 4326);

    private final CompileOptions options;
    private final Diagnostics diagnostics;
    private final ModelPaths paths;
    private final LiveFiles liveFiles;
    private final Map<Vertex, Schema> outputs = new HashMap<>();
    private final SideInputs sideInputs = new SideInputs(outputs);
    private final Fencings fencings = new Fencings();
    private final Map<Vertex, Schema> inputs = new HashMap<>();
    private final Map<String, PlannedNode> rehearsable = new LinkedHashMap<>();
    private final Diagnostics ofStandIns = new Diagnostics();

    public NodePlanner(CompileOptions options, ModelPaths paths, Diagnostics diagnostics) {
        this.options = options;
        this.diagnostics = diagnostics;
        this.paths = paths;
        this.liveFiles = new LiveFiles(diagnostics);
    }

    /** The nodes that could be planned: all of them unless an error has been reported. */
    public List<PlannedNode> plan(Graph graph) {
        List<PlannedNode> planned = new ArrayList<>();
        sideInputs.reserve(graph.vertices());
        for (Vertex vertex : graph.vertices()) {
            Catalog.Entry<NodeType> kind = vertex.node().kind();
            if (kind != null) {
                Optional<Schema> input = Merge.input(vertex, outputs, diagnostics);
                requireRecords(vertex);
                Optional<PlannedNode> node = vertex.node().complete() ? plan(vertex, kind, input) : Optional.empty();
                planned.addAll(sideInputs.addedBy(vertex));
                node.ifPresentOrElse(planned::add, () -> checkExpressionSyntax(vertex, kind.spec()));
                Optional<PlannedNode> usable = node.or(() -> understudy(vertex, kind.spec(), input));
                input.ifPresent(schema -> inputs.put(vertex, schema));
                usable.map(PlannedNode::output)
                        .or(() -> input.filter(
                                unchanged -> kind.spec().iServerPackage().equals("filter")))
                        .ifPresent(output -> outputs.put(vertex, output));
                Stream.concat(sideInputs.addedBy(vertex).stream(), usable.stream())
                        .filter(each -> rehearsable.keySet().containsAll(each.inputs()))
                        .forEach(each -> rehearsable.put(each.name(), each));
            }
        }
        return planned;
    }

    /** The fields that reach and leave a node, as far as planning found them. */
    public Sketch.Node sketch(Vertex vertex) {
        Catalog.Entry<NodeType> kind = vertex.node().kind();
        return new Sketch.Node(
                vertex.node().key().value(),
                vertex.name(),
                kind == null ? null : kind.spec().name(),
                inputs.get(vertex),
                outputs.get(vertex));
    }

    /** The nodes that a dry run can take records to, each after its inputs. */
    public List<PlannedNode> rehearsable() {
        return List.copyOf(rehearsable.values());
    }

    /** What the nodes whose input is unknown said of an ordinary one. None of it is reported. */
    public List<Diagnostic> ofStandIns() {
        return ofStandIns.all();
    }

    private void requireRecords(Vertex vertex) {
        vertex.broadcastInput()
                .filter(only -> vertex.inputs().size() == 1)
                .ifPresent(only -> diagnostics.error(
                        vertex.node().key().span(),
                        vertex + " has no input but " + only + ", which steers it",
                        "add the node that brings its records to `prevNodes`"));
    }

    private Optional<PlannedNode> plan(Vertex vertex, Catalog.Entry<NodeType> kind, Optional<Schema> input) {
        // With its input unknown, all that a node says is dropped; missing files are reported by the paths themselves.
        boolean known = input.isPresent() || kind.type() instanceof ReceiverType;
        NodeContext context = new NodeContext(
                vertex, options, paths, liveFiles, known ? diagnostics : ofStandIns, sideInputs, fencings);
        return attempt(context, () -> planNode(kind, input.orElse(STAND_IN), context))
                .filter(node -> known);
    }

    private void checkExpressionSyntax(Vertex vertex, Spec spec) {
        NodeContext context = new NodeContext(vertex, options, paths, liveFiles, diagnostics, sideInputs, fencings);
        spec.keys().stream()
                .filter(key -> key.type().equals(ValueType.EXPRESSION))
                .flatMap(key -> vertex.node().settings().find(key).stream())
                .forEach(text -> Expression.checkSyntax((Text) text, context));
    }

    /** Takes the place of a faulty receiver whose fields are certain, or of a faulty sender. It cannot be run. */
    private Optional<PlannedNode> understudy(Vertex vertex, Spec spec, Optional<Schema> input) {
        Settings settings = vertex.node().settings();
        if (spec.keys().contains(Formats.METADATA) && settings.has(Formats.METADATA) && settings.has(Formats.READER)) {
            NodeContext context = new NodeContext(vertex, options, paths, liveFiles, diagnostics, sideInputs, fencings);
            return attempt(context, () -> Formats.reading(settings, context))
                    .map(reading -> new PlannedNode.Receiving(
                            vertex.name(), spec, 1, new ReceiverPlan.Journalled(reading, (task, inlet) -> {
                                throw new IllegalStateException(vertex + " has errors");
                            })));
        }
        return input.filter(unchanged -> vertex.node().is(SenderType.class))
                .map(schema -> new PlannedNode.Operating(
                        vertex.name(),
                        spec,
                        1,
                        inputNames(vertex),
                        OperatorPlan.stateless(schema, (batch, out) -> out.emit(batch))));
    }

    private static List<String> inputNames(Vertex vertex) {
        return vertex.inputs().keySet().stream().map(Vertex::name).toList();
    }

    /** Empty where the step reports an error. */
    private <T> Optional<T> attempt(NodeContext context, Supplier<T> step) {
        Diagnostics reported = context.diagnostics();
        int errors = reported.errorCount();
        String cause;
        try {
            T result = step.get();
            return reported.errorCount() == errors ? Optional.of(result) : Optional.empty();
        } catch (Unplannable e) {
            if (reported.errorCount() > errors) {
                return Optional.empty();
            }
            cause = "it gave no reason";
        } catch (NodeFailure | UncheckedIOException e) {
            cause = Causes.of(e);
        }
        reported.error(
                context.vertex().node().key().span(),
                context.vertex() + " cannot be planned: " + cause,
                "`tracklight nodes NAME` says what a node needs");
        return Optional.empty();
    }

    private static PlannedNode planNode(Catalog.Entry<NodeType> kind, Schema input, NodeContext context) {
        Vertex vertex = context.vertex();
        Settings settings = vertex.node().settings();
        List<String> inputs = inputNames(vertex);
        if (kind.type() instanceof ReceiverType receiver) {
            ReceiverPlan plan = receiver.plan(settings, context);
            return new PlannedNode.Receiving(vertex.name(), kind.spec(), tasks(plan.maxTasks(), context), plan);
        } else if (kind.type() instanceof OperatorType operator) {
            int tasks = settings.get(ModelKeys.PARALLELISM);
            OperatorPlan plan = operator.plan(settings, input, context);
            List<String> all = new ArrayList<>(inputs);
            context.sideInputs().addedBy(vertex).forEach(receiver -> all.add(receiver.name()));
            return new PlannedNode.Operating(vertex.name(), kind.spec(), tasks, List.copyOf(all), plan);
        }
        SenderPlan plan = ((SenderType) kind.type()).plan(settings, input, context);
        boolean skip = settings.get(ModelKeys.WHEN_DOWN) == ModelKeys.WhenDown.SKIP;
        return new PlannedNode.Sending(
                vertex.name(), kind.spec(), tasks(plan.maxTasks(), context), inputs, input, skip, plan);
    }

    private static int tasks(int most, NodeContext context) {
        Settings settings = context.vertex().node().settings();
        int wanted = settings.get(ModelKeys.PARALLELISM);
        if (wanted > most) {
            context.diagnostics()
                    .warning(
                            settings.span(ModelKeys.PARALLELISM),
                            context.vertex() + " runs as " + (most == 1 ? "one task" : most + " tasks") + ", not "
                                    + wanted,
                            "its work cannot be split further; the other nodes keep their own `parallelism`");
        }
        return Math.min(wanted, most);
    }
}
