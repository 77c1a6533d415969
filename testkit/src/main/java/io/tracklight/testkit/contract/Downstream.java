package io.tracklight.testkit.contract;

import java.util.List;
import java.util.Optional;

/** Where a sender's records go. */
public interface Downstream extends Peer {
    /** All that has arrived so far, repeats included, as lines such as {@code r7,seven}: the ID and the value. */
    List<String> received() throws Exception;

    /** A value that the destination refuses for good; empty if it takes everything. */
    default Optional<String> refusedValue() {
        return Optional.empty();
    }
}
