package io.tracklight.connector.console;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.node.Encoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Prints each batch in one piece.
 *
 * @param started whether the node has printed its preamble, which a rewind must not repeat
 */
record Printer(PrintStream out, boolean terminal, Encoder encoder, AtomicBoolean started) implements Sender {
    @Override
    public void send(Batch batch, Rejects rejects) {
        if (!started.getAndSet(true)) {
            byte[] preamble = encoder.preamble();
            print(preamble, preamble.length);
        }
        Encoder.Encoded records = encoder.encode(batch);
        print(records.bytes(), records.length());
    }

    private void print(byte[] bytes, int length) {
        if (terminal) {
            Bytes shown = Terminal.asText(bytes, length);
            out.write(shown.array(), 0, shown.size());
        } else {
            out.write(bytes, 0, length);
        }
        // This flushes too.
        if (out.checkError()) {
            throw new NodeFailure.OutputClosed();
        }
    }

    @Override
    public void close() {}
}
