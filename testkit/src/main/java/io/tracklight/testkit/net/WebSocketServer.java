package io.tracklight.testkit.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.tracklight.node.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;
import org.jspecify.annotations.Nullable;

/** Jetty's WebSocket server on a loopback port. It takes any path, and refuses {@code token=wrong} with 401. */
@Internal
public final class WebSocketServer implements Closeable {
    public static final int LARGEST_MESSAGE = 1 << 20;

    private final Server server = new Server();
    private final ServerConnector connector;
    private final Consumer<String> listener;
    private final BlockingQueue<Session> arrivals = new LinkedBlockingQueue<>();

    /** One client's connection. Public, because Jetty looks its methods up. */
    public final class Client implements Session.Listener.AutoDemanding {
        @Override
        public void onWebSocketOpen(Session session) {
            arrivals.add(session);
        }

        @Override
        public void onWebSocketText(String message) {
            listener.accept(message);
        }

        @Override
        public void onWebSocketBinary(ByteBuffer payload, Callback callback) {
            listener.accept("binary " + ISO_8859_1.decode(payload));
            callback.succeed();
        }

        @Override
        public void onWebSocketError(Throwable cause) {
            // Tests break connections on purpose.
        }
    }

    /** The listener gets each message from a client; a binary one in Latin-1, after the word {@code binary}. */
    public WebSocketServer(Consumer<String> listener) throws Exception {
        this(listener, null);
    }

    public WebSocketServer(Consumer<String> listener, @Nullable SSLContext tls) throws Exception {
        this.listener = listener;
        SslContextFactory.Server secure = null;
        if (tls != null) {
            secure = new SslContextFactory.Server();
            secure.setSslContext(tls);
        }
        connector = new ServerConnector(server, 1, 1, secure);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(WebSocketUpgradeHandler.from(server, container -> {
            container.setIdleTimeout(Duration.ZERO);
            container.setMaxTextMessageSize(LARGEST_MESSAGE);
            container.addMapping("/*", (request, response, callback) -> {
                if ("token=wrong".equals(request.getHttpURI().getQuery())) {
                    response.setStatus(401);
                    callback.succeeded();
                    return null;
                }
                return new Client();
            });
        }));
        server.start();
    }

    public int port() {
        return connector.getLocalPort();
    }

    /** Waits for the next client that has not been returned yet. */
    public Session nextClient() throws InterruptedException {
        return requireNonNull(arrivals.poll(2, TimeUnit.MINUTES), "no client came");
    }

    /** Returns once the text is written. */
    public static void send(Session client, String text) {
        Callback.Completable.with(written -> client.sendText(text, written)).join();
    }

    @Override
    public void close() throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
