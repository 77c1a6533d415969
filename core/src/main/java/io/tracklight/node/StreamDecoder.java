package io.tracklight.node;

/** Finds the records in the bytes of one file or connection, however they are cut. Places are line numbers. */
public interface StreamDecoder {
    /** Copies in the next bytes. Feed only after {@link #drain} has returned false, so that memory stays bounded. */
    void feed(byte[] bytes, int from, int length);

    /**
     * No more bytes will come for now, so the next drains use up what is left. Feeding may go on afterwards.
     *
     * @param clean what is left is a last record without its line end; otherwise it is a fragment, and is rejected
     */
    void end(boolean clean);

    /**
     * Decodes whole records until the intake is full or the bytes run out. Bad ones are rejected. Throws {@link
     * NodeFailure} only where no record of this source can be read, as when a header lacks a named column.
     *
     * @return true if it stopped because the intake is full
     */
    boolean drain(Intake intake);

    /** Whether a record has gone on so far past the size limit that it may never end. */
    default boolean isRunaway() {
        return false;
    }

    /** What has been fed and is in no record yet, for the dead letter of a source that cannot be read. */
    default byte[] undecoded() {
        return new byte[0];
    }

    /** All that is needed to go on after the bytes fed so far: the line number, a header, the undecoded rest. */
    byte[] save();
}
