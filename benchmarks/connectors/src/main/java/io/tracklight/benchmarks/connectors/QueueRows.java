package io.tracklight.benchmarks.connectors;

import io.tracklight.node.Intake;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The JMS nodes, beside the client of one provider. An address is a port. */
abstract class QueueRows {
    static final String QUEUE = "positions";

    /** A loop waits for the broker as often as the node, whose batches are of this size. */
    static final int BATCH = Intake.MAX_RECORDS;

    private final String provider;
    private final int recordsIn;
    private final int recordsOut;
    private final Server<Running> broker = new Server<>(this::start);

    record Running(int port, Closeable server) implements Closeable {
        @Override
        public void close() throws IOException {
            server.close();
        }
    }

    QueueRows(String provider, int recordsIn, int recordsOut) {
        this.provider = provider;
        this.recordsIn = recordsIn;
        this.recordsOut = recordsOut;
    }

    /** Starts a broker. */
    abstract Running start(Path folder) throws Exception;

    abstract long produce(int port, Positions positions) throws Exception;

    abstract long consume(int port, int count) throws Exception;

    /** Empties the queue, and returns how many messages were in it. */
    abstract long purge(int port) throws Exception;

    boolean isJava() {
        return false;
    }

    /** More keys for the sender, each after a comma. */
    String senderKeys() {
        return "";
    }

    final List<Row> rows() {
        return List.of(new OnQueue(true), new OnQueue(false));
    }

    private final class OnQueue extends Row {
        private final boolean receives;

        OnQueue(boolean receives) {
            super(
                    provider + (receives ? "-in" : "-out"),
                    receives ? "JMSReceiver" : "JMSSender",
                    receives ? recordsIn : recordsOut);
            this.receives = receives;
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            int port = broker.beside(folder).port();
            if (receives) {
                produce(port, positions);
            }
            return new Stage(String.valueOf(port), () -> {
                long left = new Beside(() -> purge(port)).moved();
                if (!receives) {
                    positions.requireArrived(left);
                }
            });
        }

        @Override
        String keys(String port) {
            return "'url': '127.0.0.1', 'port': %s, 'queueName': '%s', 'jdniName': '%s'"
                            .formatted(port, QUEUE, provider)
                    + (receives ? "" : senderKeys());
        }

        @Override
        long bareLoop(String address, Positions positions) throws Exception {
            int port = Integer.parseInt(address);
            return receives ? consume(port, positions.count()) : produce(port, positions);
        }

        @Override
        Server<?> server() {
            return broker;
        }

        @Override
        boolean hasJavaPeer() {
            return isJava();
        }
    }
}
