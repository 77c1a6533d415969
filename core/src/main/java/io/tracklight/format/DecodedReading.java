package io.tracklight.format;

import io.tracklight.data.Batch;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.Reading;
import io.tracklight.node.Rejects;
import io.tracklight.node.StreamDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reading of a text format, whose one decoder serves both streams and messages. */
public final class DecodedReading implements Reading {
    private final Layout layout;
    private final List<FieldType> decodedTypes;
    private final Completion completion;
    private final Supplier<TextDecoder> decoders;

    public DecodedReading(Layout layout, Supplier<TextDecoder> decoders) {
        this.layout = layout;
        this.decodedTypes = Arrays.stream(layout.decodedColumns())
                .mapToObj(column -> layout.schema().field(column).type())
                .toList();
        this.completion = layout.completion();
        this.decoders = decoders;
    }

    @Override
    public Schema schema() {
        return layout.schema();
    }

    @Override
    public List<FieldType> decodedTypes() {
        return decodedTypes;
    }

    @Override
    public Batch complete(Batch decoded, Rejects rejects) {
        return completion.complete(decoded, rejects);
    }

    @Override
    public StreamDecoder stream(Source source, byte @Nullable [] saved) {
        TextDecoder decoder = decoders.get();
        decoder.start(source);
        if (saved != null) {
            decoder.restore(saved);
        }
        return decoder;
    }

    @Override
    public byte[] asMessage(String header, byte[] text) {
        return decoders.get().asMessage(header, text);
    }

    @Override
    public MessageDecoder messages() {
        return layout.withAttributes(decoders.get()::decodeMessage);
    }
}
