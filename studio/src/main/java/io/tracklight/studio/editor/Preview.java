package io.tracklight.studio.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.compiler.Sketch;
import io.tracklight.data.Batch;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.dryrun.DryRun;
import io.tracklight.format.Formats;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.plan.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes sample records through a draft in a dry run, and keeps the first that leave each node. */
final class Preview implements DryRun.Listener {
    static final int MOST_CHARACTERS = 1_000_000;
    static final int MOST_ROWS = 100;
    private static final int LONGEST_CELL = 2000;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    /**
     * What came of the samples.
     *
     * @param nodes those that records can reach
     * @param failure why the run ended early
     */
    record Result(List<Passage> nodes, @Nullable String failure) {}

    /**
     * What left one node. Cells are text, since a browser would round large numbers.
     *
     * @param count all records, of which {@code rows} are the first
     */
    record Passage(
            String node,
            long count,
            List<String> columns,
            List<List<@Nullable String>> rows,
            long rejectedCount,
            List<Rejection> rejected) {}

    record Rejection(String place, String reason, String detail) {}

    private static final class Tally {
        long count;
        long rejectedCount;
        final List<Map<String, String>> records = new ArrayList<>();
        final List<Rejection> rejected = new ArrayList<>();
    }

    private final Secrets secrets;
    private final DryRun run;
    private final Map<String, Tally> tallies = new HashMap<>();
    private final long deadline = System.nanoTime() + TIME_LIMIT.toNanos();

    private Preview(Plan plan) {
        secrets = plan.secrets();
        plan.nodes().forEach(node -> tallies.put(node.name(), new Tally()));
        run = new DryRun(plan, Instant.now(), this);
    }

    /** Takes each receiver's sample, under its key in {@code nodeDic}. */
    static Result of(Sketch sketch, Map<String, String> samples) {
        Preview preview = new Preview(sketch.rehearsal());
        String failure = preview.feed(sketch, samples);
        return new Result(
                sketch.nodes().stream()
                        .filter(node -> preview.tallies.containsKey(node.name()))
                        .map(preview::passage)
                        .toList(),
                failure);
    }

    private @Nullable String feed(Sketch sketch, Map<String, String> samples) {
        Set<String> receivers =
                sketch.rehearsal().receivers().stream().map(PlannedNode::name).collect(Collectors.toSet());
        try {
            for (Sketch.Node node : sketch.nodes()) {
                String sample = samples.getOrDefault(node.key(), "");
                if (receivers.contains(node.name()) && !sample.isBlank()) {
                    run.lines(node.name(), sample);
                }
            }
            run.finish();
            return null;
        } catch (IOException | NodeFailure | UnsupportedOperationException e) {
            return secrets.hide(Causes.of(e));
        } finally {
            run.release();
        }
    }

    @Override
    public void emitted(String node, Batch batch) {
        Tally tally = tallyInTime(node);
        tally.count += batch.size();
        if (tally.records.size() < MOST_ROWS) {
            Encoder.Encoded encoded = Formats.json(run.output(node)).encode(batch);
            for (int row = 0; row < encoded.count() && tally.records.size() < MOST_ROWS; row++) {
                tally.records.add(cells(new String(encoded.message(row), UTF_8)));
            }
        }
    }

    @Override
    public void rejected(String node, Batch batch, int row, String reason, String detail) {
        Tally tally = tallyInTime(node);
        if (tally.rejectedCount++ < MOST_ROWS) {
            tally.rejected.add(
                    new Rejection(batch.origins().describe(batch.origin(row)), shown(reason), shown(detail)));
        }
    }

    private Tally tallyInTime(String node) {
        if (System.nanoTime() - deadline > 0) {
            throw new NodeFailure("the preview was stopped after " + TIME_LIMIT.toSeconds() + " s; use fewer records");
        }
        return requireNonNull(tallies.get(node));
    }

    private Map<String, String> cells(String record) {
        Map<String, String> cells = new LinkedHashMap<>();
        if (JsonReader.read("record", record, new Diagnostics()).orElse(null) instanceof Json.Members object) {
            for (Json.Member member : object.members()) {
                Json value = member.value();
                if (!value.isNull()) {
                    cells.put(
                            member.key().value(),
                            shown(
                                    value instanceof Json.Literal literal
                                            ? literal.text().value()
                                            : record.substring(
                                                    value.span().from(),
                                                    value.span().to())));
                }
            }
        }
        return cells;
    }

    private String shown(String text) {
        String hidden = secrets.hide(text);
        return hidden.length() > LONGEST_CELL ? hidden.substring(0, LONGEST_CELL) + "…" : hidden;
    }

    private Passage passage(Sketch.Node node) {
        Tally tally = requireNonNull(tallies.get(node.name()));
        Schema schema = run.output(node.name());
        Set<String> columns = new LinkedHashSet<>();
        IntStream.of(schema.visibleColumns())
                .filter(column -> column != schema.column(Role.OTHERS))
                .forEach(column -> columns.add(schema.field(column).name()));
        tally.records.forEach(record -> columns.addAll(record.keySet()));
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (Map<String, String> record : tally.records) {
            List<@Nullable String> row = new ArrayList<>();
            columns.forEach(column -> row.add(record.get(column)));
            rows.add(row);
        }
        return new Passage(node.key(), tally.count, List.copyOf(columns), rows, tally.rejectedCount, tally.rejected);
    }
}
