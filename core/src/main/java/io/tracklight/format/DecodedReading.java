package io.tracklight.format;

import io.tracklight.data.Source;
import io.tracklight.node.Internal;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.StreamDecoder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reading of a text format, whose one decoder serves both streams and messages. */
@Internal
public final class DecodedReading extends LaidOutReading {
    private final Supplier<TextDecoder> decoders;

    public DecodedReading(Layout layout, Supplier<TextDecoder> decoders) {
        super(layout);
        this.decoders = decoders;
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
    public MessageDecoder inputDecoder() {
        return decoders.get()::decodeMessage;
    }
}
