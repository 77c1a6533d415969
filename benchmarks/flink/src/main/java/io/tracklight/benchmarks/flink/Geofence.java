package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.FenceEvent;
import io.tracklight.benchmarks.job.FenceTree;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.Transitions;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.util.Collector;

/** Keeps each object's fences as keyed state, written only when they change, and reuses one output object. */
@SuppressWarnings("NullAway.Init") // Flink calls open before the first record.
final class Geofence extends RichFlatMapFunction<Position, FenceEvent> {
    private final String path;
    private final boolean changesOnly;

    private transient FenceTree fences;
    private transient ValueState<int[]> state;
    private transient FenceEvent event;

    Geofence(String path, boolean changesOnly) {
        this.path = path;
        this.changesOnly = changesOnly;
    }

    @Override
    public void open(OpenContext context) {
        fences = FenceTree.of(path);
        state = getRuntimeContext()
                .getState(new ValueStateDescriptor<>("fences", PrimitiveArrayTypeInfo.INT_PRIMITIVE_ARRAY_TYPE_INFO));
        event = new FenceEvent();
    }

    @Override
    public void flatMap(Position position, Collector<FenceEvent> out) throws IOException {
        int[] before = Objects.requireNonNullElse(state.value(), FenceTree.NONE);
        int[] now = fences.find(position.x, position.y);
        if (!Arrays.equals(before, now)) {
            state.update(now);
        }
        event.position = position;
        Transitions.report(before, now, changesOnly, (status, fence) -> {
            fences.describe(status, fence, now.length > 0, event);
            out.collect(event);
        });
    }
}
