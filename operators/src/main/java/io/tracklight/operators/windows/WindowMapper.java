package io.tracklight.operators.windows;

import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.time.Timing;
import java.util.List;
import java.util.stream.Stream;

/** Sums up each key's records by period, by session or by number. */
public final class WindowMapper implements OperatorType {
    private static final Spec SPEC = new Spec(
            "WindowMapper",
            "map",
            "Sums up each key's records in tumbling, sliding, session or count windows.",
            """
            | Keys | Windows |
            | --- | --- |
            | `size` | tumbling: one after another |
            | `size`, `slide` | sliding: one starts every `slide` |
            | `gap` | session: ends once a key has been silent that long |
            | `records`, and perhaps `slideRecords` | count: so many records each |

            Puts out one record for each key and window that had any: the key's fields, the window's start and end, \
            and the `aggregates`. A tumbling or sliding window holds its start but not its end. The start and end of a \
            session or count window are its earliest and latest record's times. A key of one field is the new \
            feature ID, and there is no position. For the nodes downstream, the record's time is the last moment at \
            which the window was open.

            Time is `timeFieldName`, else the time of intake. A window closes when the watermark reaches its end, \
            which it also does while the feed is quiet; a count window waits until it is full. A record goes to the \
            dead letters if it has no time, or as late if the first window that would hold it has closed. Nothing is \
            late for a count window, which takes records as they arrive, or in time order under `allowedLateness`.

            The end of a `--once` run closes every open window. If a later run on the same state brings more records \
            for one, they make a second record with its own event ID.
            """,
            Stream.<List<Key<?>>>of(List.of(GroupKey.FIELDS), Shape.KEYS, Summary.KEYS)
                    .flatMap(List::stream)
                    .toList());

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        GroupKey key = new GroupKey(settings, input, context);
        Summary summary = Summary.of(settings, input, key, context);
        Shape shape = Shape.of(settings, context);
        OperatorPlan plan = key.plan(summary.output(), Windows::describer, task -> switch (shape.kind()) {
            case TIME -> new TimeWindows(shape, summary);
            case SESSION -> new SessionWindows(shape, summary);
            case COUNT -> new CountWindows(shape, summary);
        });
        // What a window in time holds does not depend on the order of arrival, so those need no sorting.
        Timing timing = shape.kind() == Shape.Kind.COUNT ? Timing.perKey(input, false) : new Timing(true, false);
        return timing.apply(plan, input);
    }
}
