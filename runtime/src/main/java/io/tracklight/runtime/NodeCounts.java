package io.tracklight.runtime;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a node's tasks have done so far.
 *
 * @param in for a receiver, all that it has read
 * @param out for a sender, what it has handed to its destination
 * @param untaken what a sender let go because nobody was there
 * @param reasons how often each reason for a rejection came up
 * @param progress the share of a finite input that has been read; NaN where there is none
 */
public record NodeCounts(long in, long out, long rejected, long untaken, Map<String, Long> reasons, double progress) {
    static NodeCounts of(List<Counts> tasks) {
        Map<String, Long> reasons = new TreeMap<>();
        tasks.forEach(task -> task.reasons.forEach((reason, count) -> reasons.merge(reason, count.get(), Long::sum)));
        return new NodeCounts(
                tasks.stream().mapToLong(task -> task.in.get()).sum(),
                tasks.stream().mapToLong(task -> task.out.get()).sum(),
                tasks.stream().mapToLong(task -> task.rejected.get()).sum(),
                tasks.stream().mapToLong(task -> task.untaken.get()).sum(),
                reasons,
                tasks.stream().mapToDouble(task -> task.progress).average().orElse(Double.NaN));
    }
}
