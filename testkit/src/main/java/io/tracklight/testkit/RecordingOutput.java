package io.tracklight.testkit;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.node.Operator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Keeps what a node emits and rejects. Safe for any thread. */
public final class RecordingOutput implements Operator.Output {
    /** A dead letter: its place, such as {@code test line 2}, and the record's original text. */
    public record Rejected(String place, String reason, String detail, String text) {}

    private final List<Batch> batches = new CopyOnWriteArrayList<>();
    private final List<Rejected> rejected = new CopyOnWriteArrayList<>();

    @Override
    public void emit(Batch batch) {
        if (batch.size() > 0) {
            batches.add(batch);
        }
    }

    @Override
    public void reject(Batch batch, int row, String reason, String detail) {
        int origin = batch.origin(row);
        String text = Objects.requireNonNullElse(batch.origins().texts().get(origin), "");
        rejected.add(new Rejected(batch.origins().describe(origin), reason, detail, text));
    }

    public List<Batch> batches() {
        return List.copyOf(batches);
    }

    /** All that was emitted, as {@link Batches#rows} gives it. */
    public List<List<@Nullable Object>> rows(Schema schema) {
        return batches.stream()
                .flatMap(batch -> Batches.rows(schema, batch).stream())
                .toList();
    }

    public List<String> eventIds() {
        return batches.stream()
                .flatMap(batch -> Batches.eventIds(batch).stream())
                .toList();
    }

    public List<Rejected> rejected() {
        return List.copyOf(rejected);
    }

    public List<String> reasons() {
        return rejected.stream().map(Rejected::reason).toList();
    }
}
