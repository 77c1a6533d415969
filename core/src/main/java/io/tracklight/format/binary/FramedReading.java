package io.tracklight.format.binary;

import io.tracklight.data.Source;
import io.tracklight.format.LaidOutReading;
import io.tracklight.format.Layout;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.StreamDecoder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reading of a binary format, given what decodes one of its messages into the layout's inputs. */
public final class FramedReading extends LaidOutReading {
    private final Framing framing;
    private final Supplier<MessageDecoder> decoders;

    public FramedReading(Layout layout, Framing framing, Supplier<MessageDecoder> decoders) {
        super(layout);
        this.framing = framing;
        this.decoders = decoders;
    }

    @Override
    public StreamDecoder stream(Source source, byte @Nullable [] saved) {
        return new FrameDecoder(source, framing, messages(), saved);
    }

    @Override
    public boolean takesFilesWhole() {
        return !framing.delimited();
    }

    @Override
    protected MessageDecoder inputDecoder() {
        return decoders.get();
    }
}
