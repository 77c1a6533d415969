package io.tracklight.node;

/** The context of a node opened outside a topology: it is the only task, and nobody hears what it reports. */
@Internal
public interface SilentTask extends TaskContext {
    @Override
    default int taskIndex() {
        return 0;
    }

    @Override
    default int taskCount() {
        return 1;
    }

    @Override
    default void info(String message) {}

    @Override
    default void warn(String message) {}

    @Override
    default void countUntaken(long records) {}
}
