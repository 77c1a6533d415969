package io.tracklight.benchmarks.connectors;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bare loop's way with a broker's messages: on disk in groups, and only then acknowledged, as the nodes do it. */
final class Backlog {
    /** The nodes' {@code maxInFlight}. */
    static final int WINDOW = 500;

    private static final long PATIENCE_MILLIS = 60_000;

    /** A client library's receiving end. */
    interface Consumer<M> {
        @Nullable
        M next(long waitMillis) throws Exception;

        byte[] body(M message) throws Exception;

        void acknowledge(List<M> group) throws Exception;
    }

    private Backlog() {}

    /** Returns how many of that many messages came. */
    static <M> long drain(Consumer<M> consumer, int count) throws Exception {
        long moved = 0;
        try (FileOutputStream file = new FileOutputStream("messages")) {
            OutputStream out = new BufferedOutputStream(file, 128 * 1024);
            while (moved < count) {
                List<M> group = new ArrayList<>();
                for (M message = consumer.next(PATIENCE_MILLIS); message != null; ) {
                    out.write(consumer.body(message));
                    group.add(message);
                    message = group.size() < WINDOW / 2 ? consumer.next(0) : null;
                }
                if (group.isEmpty()) {
                    break;
                }
                out.flush();
                file.getFD().sync();
                consumer.acknowledge(group);
                moved += group.size();
            }
        }
        return moved;
    }
}
