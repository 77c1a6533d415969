package io.tracklight.node;

import io.tracklight.data.BytesReader;
import java.util.function.Function;

/**
 * What a stateful node stores. Its tasks implement {@link Stateful}.
 *
 * @param keyedBy the key in a user's words, such as a field's name
 */
public record StateSpec(String keyedBy, Describer describer) {
    /** Puts a stored entry into words for {@code tracklight state}. */
    @FunctionalInterface
    public interface Describer {
        /** Takes a task's {@link Stateful#saveHeader header}, and gives what describes the values stored under it. */
        Function<BytesReader, String> under(BytesReader header);
    }
}
