package io.tracklight.format;

import io.tracklight.data.Batch;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.Reading;
import io.tracklight.node.Rejects;
import java.util.Arrays;
import java.util.List;

/** What every reading has from its {@link Layout}. */
public abstract class LaidOutReading implements Reading {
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

    @Override
    public final MessageDecoder messages() {
        return layout.withAttributes(inputDecoder());
    }
}
