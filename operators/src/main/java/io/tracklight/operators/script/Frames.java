package io.tracklight.operators.script;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * What passes between a task and its script process: frames of a length and that many bytes. The task sends its {@link
 * Assignment}, and then frames of records, each a seed and its values. The process answers each record with a frame.
 */
final class Frames {
    /** An answer's first byte. For each output field follows whether it is set, and if so its value. */
    static final byte MAPPED = 0;

    static final byte DROPPED = 1;
    /** A reason and a detail follow. */
    static final byte REJECTED = 2;

    private Frames() {}

    static void write(Bytes frame, DataOutputStream out) throws IOException {
        out.writeInt(frame.size());
        out.write(frame.array(), 0, frame.size());
    }

    static BytesReader read(DataInputStream in) throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return new BytesReader(frame);
    }

    static Bytes rejection(String reason, String detail) {
        Bytes answer = new Bytes(64);
        answer.append(REJECTED);
        answer.appendText(reason);
        answer.appendText(detail.length() > 500 ? detail.substring(0, 500) + "..." : detail);
        return answer;
    }
}
