package io.tracklight.runtime.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one worker has to show, so that a report which is lost needs no repeat. Secrets are hidden already.
 *
 * @param worker differs for each start of each worker
 * @param last whether the worker has stopped
 * @param deadLetters the file that holds all of this worker's
 */
public record RunReport(
        String topology,
        String worker,
        boolean cluster,
        boolean last,
        long time,
        String deadLetters,
        List<Node> nodes,
        List<Message> messages,
        List<Letter> letters) {

    /** The kind is {@code receiver}, {@code filter}, {@code map} or {@code sender}. The counts are since the worker's start. */
    public record Node(
            String name,
            String className,
            String kind,
            List<String> inputs,
            long in,
            long out,
            long rejected,
            long untaken) {}

    /** The level is {@code info}, {@code warning} or {@code error}. */
    public record Message(long time, @Nullable String node, String level, String text) {}

    /** A dead letter, with long text cut short. */
    public record Letter(long time, String node, String place, String reason, String text) {}
}
