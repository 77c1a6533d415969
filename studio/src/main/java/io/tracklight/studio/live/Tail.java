package io.tracklight.studio.live;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The newest items of a series, numbered from 1. Not thread-safe. */
final class Tail<T> {
    private static final int SMALLEST = 16;

    /** What it keeps though other tails have used the allowance up, so that a quiet layer can be followed beside a flood. */
    private static final int OWN_BYTES = 32 << 10;

    private final ToLongFunction<T> weigh;
    private final Allowance allowance;
    private List<@Nullable T> ring = blank(SMALLEST);
    private long dropped;
    private long last;
    private long weight;

    Tail(ToLongFunction<T> weigh, Allowance allowance) {
        this.weigh = weigh;
        this.allowance = allowance;
    }

    private static <T> List<@Nullable T> blank(int size) {
        return new ArrayList<>(Collections.<@Nullable T>nCopies(size, null));
    }

    void add(T item) {
        if (last - dropped == ring.size()) {
            resize(2 * ring.size());
        }
        ring.set(slot(++last, ring), item);
        weigh(item, 1);
        while (allowance.isExceeded() && weight > OWN_BYTES) {
            dropOldest();
        }
    }

    private void weigh(T item, int sign) {
        long change = sign * weigh.applyAsLong(item);
        weight += change;
        allowance.use(change);
    }

    void dropWhile(Predicate<T> old) {
        while (dropped < last && old.test(get(dropped + 1))) {
            dropOldest();
        }
        while (ring.size() > SMALLEST && last - dropped < ring.size() / 4) {
            resize(ring.size() / 2);
        }
    }

    private void dropOldest() {
        weigh(get(++dropped), -1);
        ring.set(slot(dropped, ring), null);
    }

    private void resize(int size) {
        List<@Nullable T> resized = blank(size);
        for (long number = dropped + 1; number <= last; number++) {
            resized.set(slot(number, resized), get(number));
        }
        ring = resized;
    }

    private static int slot(long number, List<?> ring) {
        return (int) (number & (ring.size() - 1));
    }

    /** One after {@link #dropped}, up to {@link #last}. */
    T get(long number) {
        return requireNonNull(ring.get(slot(number, ring)));
    }

    long dropped() {
        return dropped;
    }

    long last() {
        return last;
    }
}
