package io.tracklight.connector.websocket;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Records that wait to be written. When they weigh too much, the oldest go. Not thread-safe. */
final class Backlog<T> {
    private final long capacity;
    private final ToLongFunction<T> weigh;
    private final ToIntFunction<T> count;
    private final Deque<T> waiting = new ArrayDeque<>();
    private long weight;

    Backlog(long capacity, ToLongFunction<T> weigh, ToIntFunction<T> count) {
        this.capacity = capacity;
        this.weigh = weigh;
        this.count = count;
    }

    /** Returns how many records had to go. */
    long add(T records) {
        long dropped = shrinkTo(Math.max(0, capacity - weigh.applyAsLong(records)));
        waiting.add(records);
        weight += weigh.applyAsLong(records);
        return dropped;
    }

    /** Returns how many records there were. */
    long clear() {
        return shrinkTo(-1);
    }

    private long shrinkTo(long most) {
        long dropped = 0;
        while (weight > most && !waiting.isEmpty()) {
            dropped += count.applyAsInt(Objects.requireNonNull(poll()));
        }
        return dropped;
    }

    @Nullable
    T poll() {
        T oldest = waiting.poll();
        if (oldest != null) {
            weight -= weigh.applyAsLong(oldest);
        }
        return oldest;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }
}
