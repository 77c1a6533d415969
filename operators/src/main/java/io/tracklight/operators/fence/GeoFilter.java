package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Routing;
import io.tracklight.node.Spec;
import io.tracklight.operators.fence.index.Hits;
import io.tracklight.operators.fence.source.FenceLoader;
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
            Needs a position, but no feature ID. It adds no field and remembers nothing.

            The boundary is inside, holes are outside, and the test is exact. A line or region is in a fence that it \
            touches. A record whose position is missing or outside the range of the stream's CRS is rejected, in \
            either mode.
            """,
            Stream.concat(FenceLoader.KEYS.stream(), Stream.of(MODE)).toList());

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        FencedStream stream = FencedStream.plan(settings, input, context);
        boolean keepsInside = settings.get(MODE) == Mode.INSIDE;
        return new OperatorPlan(input, Routing.BY_ID, null, task -> new Task(new Locator(stream, task), keepsInside));
    }

    private record Task(Locator locator, boolean keepsInside) implements Operator {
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
        public void finish(Output out) {
            locator.finish();
        }
    }
}
