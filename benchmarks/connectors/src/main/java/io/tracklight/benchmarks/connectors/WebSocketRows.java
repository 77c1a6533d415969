package io.tracklight.benchmarks.connectors;

import io.tracklight.testkit.net.WebSocketServer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;

/** The WebSocket nodes, beside OkHttp's WebSocket, with Jetty as the server and one record to a message. */
final class WebSocketRows {
    private static final int NORMAL_CLOSE = 1000;

    private WebSocketRows() {}

    private abstract static class Client extends Row {
        Client(String name, String node, int records) {
            super(name, node, records);
        }

        @Override
        boolean hasJavaPeer() {
            return true;
        }

        @Override
        String keys(String url) {
            return "'url': '" + url + "'";
        }
    }

    /** Counts messages until the server closes. */
    private static final class Counter extends WebSocketListener {
        final CompletableFuture<Long> total = new CompletableFuture<>();
        private long count;

        WebSocket connect(String url) {
            return new OkHttpClient()
                    .newWebSocket(new Request.Builder().url(url).build(), this);
        }

        @Override
        public void onMessage(WebSocket socket, String text) {
            count++;
        }

        @Override
        public void onClosing(WebSocket socket, int code, String reason) {
            total.complete(count);
        }

        @Override
        public void onFailure(WebSocket socket, Throwable failure, @Nullable Response response) {
            total.completeExceptionally(failure);
        }
    }

    static final class Receiving extends Client {
        Receiving() {
            super("websocket-in", "WebSocketReceiver", 1_200_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            WebSocketServer server = new WebSocketServer(message -> {});
            new Beside(() -> {
                Session client = server.nextClient();
                for (int record = 0; record < positions.count(); record++) {
                    WebSocketServer.send(client, positions.line(record));
                }
                client.close();
                return (long) positions.count();
            });
            return new Stage("ws://127.0.0.1:" + server.port(), server);
        }

        @Override
        long bareLoop(String url, Positions positions) {
            Counter counter = new Counter();
            counter.connect(url);
            return counter.total.join();
        }
    }

    static final class Sending extends Client {
        private static final int QUEUE_BYTES = 1 << 20;

        Sending() {
            super("websocket-out", "WebSocketClientSender", 3_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            AtomicLong arrived = new AtomicLong();
            WebSocketServer server = new WebSocketServer(message -> arrived.incrementAndGet());
            return new Stage("ws://127.0.0.1:" + server.port(), () -> {
                server.close();
                positions.requireArrived(arrived.get());
            });
        }

        @Override
        long bareLoop(String url, Positions positions) throws InterruptedException {
            Counter counter = new Counter();
            WebSocket socket = counter.connect(url);
            for (int record = 0; record < positions.count(); record++) {
                while (socket.queueSize() > QUEUE_BYTES && !counter.total.isDone()) {
                    Thread.sleep(1);
                }
                socket.send(positions.line(record));
            }
            socket.close(NORMAL_CLOSE, null);
            counter.total.join();
            return positions.count();
        }
    }
}
