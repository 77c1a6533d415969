package io.tracklight.format;

import io.tracklight.data.Batch;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.Internal;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.Reading;
import io.tracklight.node.Rejects;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** What every reading has from its {@link Layout}. */
@Internal
public abstract class LaidOutReading implements Reading {
    private static final long FEBRUARY_1970 = TimeUnit.DAYS.toMicros(31);

    private final Layout layout;
    private final List<FieldType> decodedTypes;
    private final Completion completion;

    protected LaidOutReading(Layout layout) {
        this.layout = layout;
        this.decodedTypes = Arrays.stream(layout.decodedColumns())
                .mapToObj(column -> layout.schema().field(column).type())
                .toList();
        this.completion = layout.completion();
    }

    /** Makes a decoder of messages that fills {@link Layout#inputs()}. */
    protected abstract MessageDecoder inputDecoder();

    @Override
    public final Schema schema() {
        return layout.schema();
    }

    @Override
    public final List<FieldType> decodedTypes() {
        return decodedTypes;
    }

    @Override
    public final Batch complete(Batch decoded, Rejects rejects) {
        return completion.complete(decoded, rejects);
    }

    /** Seconds that are read as milliseconds, or those as microseconds, all land in January 1970. */
    @Override
    public final Optional<String> doubt(Batch first) {
        String unit = schema().time().format();
        if (unit == null || !unit.startsWith("epoch") || unit.equals("epochSeconds")) {
            return Optional.empty();
        }
        return IntStream.range(0, schema().size())
                .filter(column -> schema().field(column).type() == FieldType.DATETIME)
                .filter(column ->
                        first.column(column).get(0) instanceof Long micros && micros > 0 && micros < FEBRUARY_1970)
                .mapToObj(column -> "`" + schema().field(column).name() + "` is in January 1970 when it is read as `"
                        + unit + "`; if the feed counts in a larger unit, change or remove `dateTimeFormat`")
                .findFirst();
    }

    @Override
    public final MessageDecoder messages() {
        return layout.withAttributes(inputDecoder());
    }
}
