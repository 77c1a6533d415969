package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Stateful;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.fence.index.Hits;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the records that are in a fence, or those that are in none. */
public final class GeoFilter implements OperatorType {
    private enum Mode {
        INSIDE,
        OUTSIDE
    }

    private static final Key<Mode> MODE = Key.withDefault(
            "mode",
            ValueType.lowerCaseChoice(Mode.class),
            "\"inside\"",
            "Whether to keep the records that are in any fence, or those that are in none.");

    private static final Spec SPEC = new Spec(
            "GeoFilter",
            "filter",
            "Keeps the records that are inside the fences, or outside them.",
            """
            Needs a position, but no feature ID. It adds no field and remembers nothing but live fences.

            The boundary is inside, holes are outside, and the test is exact. A line or region is in a fence that it \
            touches. A record whose position is missing or outside the range of the stream's CRS is rejected, in \
            either mode.
            """,
            Stream.concat(FencedStream.KEYS.stream(), Stream.of(MODE)).toList());

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        FencedStream stream = new FencedStream(settings, input, FenceAttributes.of(settings, context), context);
        context.announce(stream.fencing(null));
        boolean keepsInside = settings.get(MODE) == Mode.INSIDE;
        StateSpec state = stream.isLive() ? new StateSpec("nothing", header -> entry -> "") : null;
        return new OperatorPlan(input, stream.routing(), state, task -> new Task(stream, keepsInside, task));
    }

    @Override
    public Optional<Text> broadcastInput(Settings settings) {
        return FenceEdits.named(settings);
    }

    private static final class Task extends FenceTask implements Stateful {
        private final boolean keepsInside;

        Task(FencedStream stream, boolean keepsInside, TaskContext task) {
            super(stream, null, task);
            this.keepsInside = keepsInside;
        }

        @Override
        public void process(Batch batch, Output out) {
            Hits hits = locator.locate(batch);
            int[] kept = new int[batch.size()];
            int count = 0;
            for (int row = 0; row < kept.length; row++) {
                if (locator.admits(batch, row, out) && (hits.count(row) > 0) == keepsInside) {
                    kept[count++] = row;
                }
            }
            out.emit(batch.select(kept, count));
        }

        @Override
        public void saveHeader(Bytes header) {
            fences.save(header);
        }

        @Override
        public void saveEntries(Entries entries) {}

        @Override
        public Loader restore(BytesReader header) {
            restoreFences(header);
            return (key, from, length, value) -> {};
        }
    }
}
