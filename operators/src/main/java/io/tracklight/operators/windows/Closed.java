package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.Hash;
import io.tracklight.data.Keys;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Origins;
import io.tracklight.data.Source;
import io.tracklight.data.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Collects closed windows into a batch of {@link Summary#output()}; build once. */
final class Closed {
    static final int MOST = 2048;

    private final Summary summary;
    private final Source source;
    private final Origins.Builder origins = new Origins.Builder(16, 256);
    private final ColumnBuilder[] figures;
    private final LongColumn.Builder starts = new LongColumn.Builder(16);
    private final LongColumn.Builder ends = new LongColumn.Builder(16);
    private final LongColumn.Builder times = new LongColumn.Builder(16);
    private final LongColumn.Builder watermarks = new LongColumn.Builder(16);

    /**
     * When a window was.
     *
     * @param time the record's own, for the nodes downstream
     */
    record Period(long start, long end, long time, long watermark) {}

    Closed(Summary summary) {
        this.summary = summary;
        source = Source.of("window " + summary.nodeName(), summary.nodeName() + " window");
        figures = summary.aggregates().stream()
                .map(aggregate -> ColumnBuilder.of(aggregate.output().type(), 16))
                .toArray(ColumnBuilder[]::new);
    }

    int size() {
        return origins.size();
    }

    /** The origin, and so the event ID, follows from the key, the start and the set of records. */
    void add(Bytes key, Period period, Panes panes, int pane) {
        int row = size();
        long place = Hash.combine(panes.digest(pane), period.start) >>> 1;
        origins.add(source, place, 0, Math.floorDiv(period.time, 1000) + 1, key.array(), 0, key.size());
        starts.set(row, period.start);
        ends.set(row, period.end);
        times.set(row, period.time);
        watermarks.set(row, period.watermark);
        panes.write(pane, figures, row);
    }

    Batch build() {
        int size = size();
        Origins built = origins.build();
        LongColumn start = starts.build(size);
        Batch batch = new Batch(new Column[0], built, start.values())
                .withWatermarks(watermarks.build(size).values());
        List<Column> columns = new ArrayList<>();
        for (TextColumn part : Keys.parts(built.texts(), summary.key().fields().size())) {
            columns.add(typed(part, summary.output().field(columns.size()).type()));
        }
        columns.add(start);
        columns.add(ends.build(size));
        Arrays.stream(figures).forEach(figure -> columns.add(figure.build(size)));
        columns.add(
                summary.writesEventId()
                        ? TextColumn.of(IntStream.range(0, size)
                                .mapToObj(batch::eventId)
                                .toList())
                        : built.texts());
        columns.add(times.build(size));
        columns.add(built.texts());
        return batch.withColumns(columns.toArray(Column[]::new));
    }

    private static Column typed(TextColumn texts, FieldType type) {
        if (type == FieldType.TEXT) {
            return texts;
        }
        ColumnBuilder values = ColumnBuilder.of(type, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.get(row);
            if (text == null) {
                values.setNull(row);
            } else if (values instanceof LongColumn.Builder wholes) {
                wholes.set(row, Long.parseLong(text));
            } else {
                ((DoubleColumn.Builder) values).set(row, Double.parseDouble(text));
            }
        }
        return values.build(texts.size());
    }
}
