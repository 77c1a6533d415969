package io.tracklight.benchmarks.connectors;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One connector's line in the report. The harness makes one instance that stages every run, and each bare loop's own
 * process makes another; so a constructor starts nothing.
 */
abstract class Row {
    private final String name;
    private final String node;
    private final int records;

    /**
     * The server's side of one run.
     *
     * @param address what {@link #keys} and {@link #bareLoop} need to find it, such as a port or a topic's URL
     * @param end stops what was started for this run, and throws if the server did not get all that it should
     * @param lasts whether a run leaves it as it was, so that it serves all runs of its size
     */
    record Stage(String address, Closeable end, boolean lasts) {
        Stage(String address, Closeable end) {
            this(address, end, false);
        }

        Stage(String address) {
            this(address, () -> {});
        }

        static Stage lasting(String address) {
            return new Stage(address, () -> {}, true);
        }
    }

    /**
     * Declares a row.
     *
     * @param name for the report and for {@code --rows}
     * @param node the {@code className}, which ends in {@code Receiver} or {@code Sender}
     * @param records by how many the large run exceeds the small one; about as many as take three or four seconds
     */
    Row(String name, String node, int records) {
        this.name = name;
        this.node = node;
        this.records = records;
    }

    /** Readies a server, outside the timing: for a receiver, with those records waiting. The folder lasts for all runs. */
    abstract Stage stage(Positions positions, Path folder) throws Exception;

    /**
     * The node's own keys as JSON members, with single quotes for double ones. Unless they say otherwise, records are
     * CSV with the fields of {@link Positions}. A receiver must finish under {@code --once}.
     */
    abstract String keys(String address);

    /** Moves the records as bytes with the client library alone, as safely as the node does. Returns how many it moved. */
    abstract long bareLoop(String address, Positions positions) throws Exception;

    /** Sends the records to a node or a bare loop that has printed {@code listening on HOST:PORT}. */
    void feed(int port, Positions positions) throws Exception {}

    /** What the node or the bare loop of a staged run needs in its environment. */
    Map<String, String> environment() {
        return Map.of();
    }

    /** Whether the protocol may drop records, so that fewer is no failure. */
    boolean mayDrop() {
        return false;
    }

    /** Whether the other end needs a run before the timed ones, to compile its code. */
    boolean hasJavaPeer() {
        return false;
    }

    /** The server that outlasts a run, if there is one. */
    @Nullable
    Server<?> server() {
        return null;
    }

    /** For a bare loop that listens. */
    static void announce(int port) {
        System.err.println("listening on 127.0.0.1:" + port);
    }

    final String name() {
        return name;
    }

    final String node() {
        return node;
    }

    final int records() {
        return records;
    }
}
