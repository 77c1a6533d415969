package io.tracklight.node;

import io.tracklight.data.Batch;
import java.util.Arrays;

/** Writes records in a sender's format. For one thread. */
public interface Encoder {
    /** Encodes every row. The result is valid until the next call. */
    Encoded encode(Batch batch);

    /** What a file or connection starts with, such as a CSV header with its line end; usually nothing. */
    default byte[] preamble() {
        return new byte[0];
    }

    /**
     * Records one after another from the start of the array, each followed by its line end.
     *
     * @param ends for each row, the offset after its line end
     * @param lineEndLength the bytes to leave off where each record is a message of its own
     */
    record Encoded(byte[] bytes, int[] ends, int count, int lineEndLength) {
        public int start(int row) {
            return row == 0 ? 0 : ends[row - 1];
        }

        /** Of all records together. */
        public int length() {
            return start(count);
        }

        /** One record without its line end. */
        public byte[] message(int row) {
            return Arrays.copyOfRange(bytes, start(row), ends[row] - lineEndLength);
        }
    }
}
