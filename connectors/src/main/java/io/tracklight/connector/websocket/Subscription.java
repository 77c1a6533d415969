package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.WebClient;
import io.tracklight.connector.net.Loop;
import io.tracklight.connector.net.SizeLimit;
import io.tracklight.data.Bytes;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.Messages;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a WebSocket open, and journals its messages. */
final class Subscription implements Loop.Step {
    private final Endpoint endpoint;
    private final WebClient client;
    private final Optional<String> greeting;
    private final SizeLimit limit;
    private final TaskContext task;
    private final Inlet inlet;
    private volatile @Nullable Connection connection;
    private volatile boolean closed;

    /** The messages of one connection. */
    private final class Gathered implements FrameReader.Inbox {
        private final Messages messages = new Messages();
        private final String peer = endpoint.toString();
        private final boolean fromDataFlow = DataFlow.serves(endpoint);
        private final Loop loop;

        Gathered(Loop loop) {
            this.loop = loop;
        }

        @Override
        public SizeLimit limit() {
            return limit;
        }

        @Override
        public Bytes buffer() {
            return messages.buffer();
        }

        @Override
        public void complete(int length) throws IOException {
            int from = buffer().size() - length;
            if (fromDataFlow && DataFlow.isAcknowledgement(buffer().array(), from, length)) {
                buffer().resize(from);
                return;
            }
            messages.end(peer);
            loop.recovered();
            if (messages.isFull()) {
                pause();
            }
        }

        @Override
        public void pause() throws IOException {
            messages.moveTo(inlet);
        }
    }

    private Subscription(Endpoint endpoint, Optional<String> greeting, SizeLimit limit, TaskContext task, Inlet inlet) {
        this.endpoint = endpoint;
        this.client = new WebClient(endpoint);
        this.greeting = greeting;
        this.limit = limit;
        this.task = task;
        this.inlet = inlet;
    }

    static Feed start(Endpoint endpoint, Optional<String> greeting, SizeLimit limit, TaskContext task, Inlet inlet) {
        Subscription subscription = new Subscription(endpoint, greeting, limit, task, inlet);
        Loop loop = Loop.start(subscription, subscription::close, task);
        return () -> Loop.stop(List.of(loop));
    }

    @Override
    public boolean run(Loop loop) throws IOException {
        try (Connection open = Connection.open(client, endpoint, task)) {
            connection = open;
            if (closed) {
                return false;
            }
            task.info("connected to " + endpoint);
            read(open, new Gathered(loop));
        }
        if (!task.once()) {
            throw new IOException(endpoint + " closed the connection");
        }
        inlet.finish();
        return false;
    }

    private void read(Connection open, Gathered inbox) throws IOException {
        try {
            if (greeting.isPresent()) {
                byte[] text = greeting.get().getBytes(UTF_8);
                FrameWriter frame = new FrameWriter();
                frame.add(FrameWriter.TEXT, text, 0, text.length);
                open.write(frame);
            }
            open.read(inbox, () -> {});
        } catch (IOException e) {
            throw new IOException(open.lost(e), e);
        } finally {
            inbox.pause();
        }
    }

    @Override
    public void close() {
        closed = true;
        Connection open = connection;
        if (open != null) {
            open.close();
        }
        client.close();
    }
}
