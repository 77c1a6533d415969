package io.tracklight.grouping;

import io.tracklight.data.Hash;
import java.util.stream.IntStream;

/** Keys fall into a fixed number of groups, and each task owns a range of them. Stored state depends on this. */
public final class KeyGroups {
    private static final int BITS = 10;

    /** Also the most tasks that a node can use. */
    public static final int COUNT = 1 << BITS;

    private KeyGroups() {}

    /** The task that owns a key. The hash is mixed again, so that a task's keys still spread over its own tables. */
    public static int task(long keyHash, int tasks) {
        return owner((int) (Hash.combine(keyHash, COUNT) >>> (Long.SIZE - BITS)), tasks);
    }

    /** Whether two tasks, of runs with different parallelism, have a group in common. */
    public static boolean overlap(int task, int tasks, int otherTask, int otherTasks) {
        return IntStream.range(0, COUNT)
                .anyMatch(group -> owner(group, tasks) == task && owner(group, otherTasks) == otherTask);
    }

    private static int owner(int group, int tasks) {
        return (group * tasks) >>> BITS;
    }
}
