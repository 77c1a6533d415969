package io.tracklight.node;

import io.tracklight.data.Batch;

/** Takes the records that cannot be read, computed or delivered to the dead letters. */
@FunctionalInterface
public interface Rejects {
    /**
     * Rejects one row.
     *
     * @param reason the same words for the same cause, so that the summary can count it: no values in it
     * @param detail what is particular to this record, such as the value; may be empty
     */
    void reject(Batch batch, int row, String reason, String detail);
}
