package io.tracklight.operators.fence;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the tasks of a worker share but {@code check} has no use for: the first task that asks makes it. */
final class Lazy<T> {
    private final Supplier<T> maker;
    private @Nullable T value;

    Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    synchronized T get() {
        if (value == null) {
            value = maker.get();
        }
        return value;
    }
}
