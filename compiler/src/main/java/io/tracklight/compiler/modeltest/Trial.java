package io.tracklight.compiler.modeltest;

import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs one test against its compiled model. */
final class Trial {
    private final TestCase test;
    private final Plan plan;
    private final Diagnostics diagnostics;

    /** Those that input with no `to` may be meant for. */
    private final List<String> receivers;

    Trial(TestCase test, Plan plan, Diagnostics diagnostics) {
        this.test = test;
        this.plan = plan;
        this.diagnostics = diagnostics;
        this.receivers = new ArrayList<>(names(PlannedNode.Receiving.class));
        receivers.removeAll(plan.steeringReceivers());
    }

    /**
     * Gives the differences. Mistakes in the test are reported, and then nothing runs.
     *
     * @param recording takes the records that differ; null to compare only
     */
    List<String> run(@Nullable Recording recording) throws IOException {
        checkNames();
        Map<Outlet, List<Json.Members>> expected = expected(recording != null);
        if (diagnostics.errorCount() > 0) {
            return List.of();
        }
        Set<String> watched = expected.keySet().stream()
                .filter(outlet -> outlet.kind() == Outlet.Kind.OUTPUT)
                .map(Outlet::node)
                .collect(Collectors.toSet());
        Transcript transcript = Transcript.of(plan, test, watched, receivers.get(0));
        // A rejection that the test does not list is a difference too.
        transcript.outlets().forEach(outlet -> expected.putIfAbsent(outlet, List.of()));
        List<String> differences = new ArrayList<>();
        Map<Outlet.Kind, Map<String, List<Json.Members>>> unnamed = new EnumMap<>(Outlet.Kind.class);
        for (Map.Entry<Outlet, List<Json.Members>> each : expected.entrySet()) {
            Outlet outlet = each.getKey();
            List<Json.Members> actual = transcript.at(outlet);
            List<String> lines = Difference.of(outlet, each.getValue(), actual, test.matching());
            differences.addAll(lines);
            Optional<Expectation> written = test.expected().stream()
                    .filter(expectation -> expectation.outlet().equals(outlet))
                    .findFirst();
            if (written.isEmpty()) {
                unnamed.computeIfAbsent(outlet.kind(), kind -> new LinkedHashMap<>())
                        .put(outlet.node(), actual);
            } else if (recording != null && (!lines.isEmpty() || isUnrecorded(written.get()))) {
                recording.replace(written.get(), each.getValue(), actual);
            }
        }
        if (recording != null) {
            unnamed.forEach((kind, nodes) -> recording.add(test, kind, nodes));
        }
        return differences;
    }

    private Map<Outlet, List<Json.Members>> expected(boolean recording) throws IOException {
        Map<Outlet, List<Json.Members>> expected = new LinkedHashMap<>();
        for (Expectation expectation : test.expected()) {
            if (!isUnrecorded(expectation)) {
                expectation.records(diagnostics).ifPresent(records -> expected.put(expectation.outlet(), records));
            } else if (recording) {
                expected.put(expectation.outlet(), List.of());
            } else {
                diagnostics.error(
                        expectation.written().span(), "there is no file " + expectation.file(), "`--record` writes it");
            }
        }
        if (test.expected().isEmpty() && recording) {
            names(PlannedNode.Sending.class)
                    .forEach(node -> expected.put(new Outlet(node, Outlet.Kind.OUTPUT), List.of()));
        } else if (test.expected().isEmpty()) {
            diagnostics.error(
                    test.json().span().start(),
                    "the test expects nothing",
                    "add `expect`, or have `--record` write what the senders get now");
        }
        return expected;
    }

    private static boolean isUnrecorded(Expectation expectation) {
        Path file = expectation.file();
        return file != null && !Files.exists(file);
    }

    private void checkNames() {
        for (Expectation expectation : test.expected()) {
            checkName(expectation.outlet().node(), expectation.nodeSpan(), names(PlannedNode.class), "node");
        }
        for (Step step : test.input()) {
            if (step instanceof Step.Input input) {
                Text to = input.to();
                if (to != null) {
                    checkName(to.value(), to.span(), names(PlannedNode.Receiving.class), "receiver");
                } else if (receivers.size() > 1) {
                    diagnostics.error(
                            step.span(),
                            "the model has several receivers, and this input names none",
                            "write `{\"to\": \"" + receivers.get(0) + "\", \"records\": [...]}`");
                }
            }
        }
    }

    private void checkName(String name, Span span, List<String> known, String kind) {
        if (!known.contains(name)) {
            diagnostics.error(
                    span,
                    "the model has no " + kind + " " + Spelling.quote(name),
                    Spelling.hint(name, known, kind + "s"));
        }
    }

    private List<String> names(Class<? extends PlannedNode> kind) {
        return plan.nodes().stream()
                .filter(kind::isInstance)
                .map(PlannedNode::name)
                .toList();
    }
}
