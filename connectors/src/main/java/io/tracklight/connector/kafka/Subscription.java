package io.tracklight.connector.kafka;

import io.tracklight.node.TaskContext;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a receiver reads, and from where.
 *
 * @param group null where the model names none
 * @param surveyPeriod how often new partitions are looked for
 */
record Subscription(
        KafkaSettings kafka,
        List<String> topics,
        @Nullable String group,
        Start start,
        WhenLost whenLost,
        Duration surveyPeriod) {
    /** Where a partition starts that neither a checkpoint nor the group knows. */
    enum Start {
        LATEST,
        EARLIEST
    }

    /** What to do when the place to go on from is no longer there. */
    enum WhenLost {
        STOP,
        EARLIEST
    }

    /** Partitions are dealt round the tasks, each topic starting at another. */
    boolean isFor(TaskContext task, String topic, int partition) {
        int index = topics.indexOf(topic);
        return index >= 0 && Math.floorMod(index + partition, task.taskCount()) == task.taskIndex();
    }
}
