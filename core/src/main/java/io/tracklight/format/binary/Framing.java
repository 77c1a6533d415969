package io.tracklight.format.binary;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Source;
import io.tracklight.format.TextOptions;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.Intake;
import io.tracklight.node.PlanContext;

/** How binary messages are told apart in a file or connection. A datagram or a broker's message is one by itself. */
public record Framing(boolean delimited, int maxSize) {
    public static final Key<Boolean> DELIMITED = Key.withDefault(
            "delimited",
            ValueType.BOOLEAN,
            "false",
            "For files and sockets: whether each message has its length before it, as a varint. Otherwise a whole file or connection is one message.");

    static final String TOO_LONG = "the message is longer than the reader's `maxRecordSize`";

    public static Framing of(Settings settings, PlanContext context) {
        return new Framing(settings.get(DELIMITED), TextOptions.maxRecordSize(settings, context));
    }

    /** Rejects a message that is too long. */
    public boolean admits(Source source, long place, byte[] bytes, int from, int length, Intake intake) {
        if (length > maxSize) {
            intake.reject(source, place, 0, bytes, from, length, TOO_LONG, "");
        }
        return length <= maxSize;
    }

    /** Encodes each row as one message. */
    public Encoder encoder(RowWriter rows) {
        Bytes out = new Bytes(1024);
        Bytes message = new Bytes(256);
        return batch -> {
            out.resize(0);
            int[] ends = new int[batch.size()];
            for (int row = 0; row < ends.length; row++) {
                message.resize(0);
                rows.write(batch, row, message);
                if (delimited) {
                    out.appendVarInt(message.size());
                }
                out.append(message.array(), 0, message.size());
                ends[row] = out.size();
            }
            return new Encoder.Encoded(out.array(), ends, ends.length, 0);
        };
    }

    /** Appends one row's message. */
    @FunctionalInterface
    public interface RowWriter {
        void write(Batch batch, int row, Bytes out);
    }
}
