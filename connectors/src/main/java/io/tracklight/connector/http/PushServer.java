package io.tracklight.connector.http;

import io.tracklight.connector.net.Port;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/** The Jetty server of a {@link HttpPushReceiver}. */
final class PushServer implements Feed {
    private static final int SPARE_THREADS = 8;
    private static final int BACKLOG = 1024;
    private static final long CHECK_MILLIS = 100;
    private static final long GRACE_MILLIS = 2000;

    private final Server server;
    private final PushHandler handler;

    /** Closes the connections past the limit. */
    private static final class Doorman implements Connection.Listener {
        private final AtomicInteger connected = new AtomicInteger();
        private final int limit;
        private final TaskContext task;

        Doorman(int limit, TaskContext task) {
            this.limit = limit;
            this.task = task;
        }

        @Override
        public void onOpened(Connection connection) {
            if (connected.incrementAndGet() > limit) {
                task.warn(Port.turnedAway(limit));
                connection.getEndPoint().close();
            }
        }

        @Override
        public void onClosed(Connection connection) {
            connected.decrementAndGet();
        }
    }

    private PushServer(PushRules rules, TaskContext task, Inlet inlet) {
        String name = "tracklight-http-" + task.nodeName();
        // A thread for each request under way, so that slow clients hold up no other.
        QueuedThreadPool threads = new QueuedThreadPool(rules.maxConnections() + SPARE_THREADS, 2);
        threads.setName(name);
        threads.setDaemon(true);
        threads.setStopTimeout(GRACE_MILLIS);
        server = new Server(threads, new ScheduledExecutorScheduler(name, true), null);
        handler = new PushHandler(rules, task, inlet);
        server.setHandler(handler);
    }

    static Feed start(Port port, PushRules rules, TaskContext task, Inlet inlet) throws IOException {
        PushServer push = new PushServer(rules, task, inlet);
        ServerConnector connector = push.connector(port.tls(), rules, task);
        ServerSocketChannel channel = null;
        try {
            InetSocketAddress local = port.address().resolve();
            channel = ServerSocketChannel.open(Port.familyOf(local));
            connector.open(channel.bind(local, BACKLOG));
            push.server.addConnector(connector);
            push.server.start();
            Port.announce(channel.getLocalAddress(), task);
        } catch (Exception e) {
            try (push;
                    ServerSocketChannel opened = channel) {
                throw port.unusable(e);
            }
        }
        if (task.once()) {
            push.finishWhenQuiet(inlet);
        }
        return push;
    }

    private ServerConnector connector(Tls tls, PushRules rules, TaskContext task) {
        HttpConfiguration configuration = new HttpConfiguration();
        configuration.setSendServerVersion(false);
        configuration.setInputBufferSize(64 * 1024);
        SslContextFactory.Server secure = null;
        if (tls.isGiven()) {
            secure = new SslContextFactory.Server();
            secure.setSslContext(tls.context());
            secure.setNeedClientAuth(tls.checksClients());
            // Whether the certificate fits the name is for the client to judge.
            configuration.addCustomizer(new SecureRequestCustomizer(false));
        }
        HttpConnectionFactory http = new HttpConnectionFactory(configuration);
        http.addEventListener(new Doorman(rules.maxConnections(), task));
        ServerConnector connector =
                new ServerConnector(server, 1, 1, AbstractConnectionFactory.getFactories(secure, http));
        connector.setIdleTimeout(rules.idleTimeout().toMillis());
        return connector;
    }

    private void finishWhenQuiet(Inlet inlet) {
        if (handler.stopIfQuiet()) {
            inlet.finish();
        } else {
            server.getScheduler().schedule(() -> finishWhenQuiet(inlet), CHECK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** Requests under way get a moment to be answered, so that their clients need not send them again. */
    @Override
    public void close() throws IOException {
        try {
            handler.stopWithin(GRACE_MILLIS);
            server.stop();
        } catch (Exception e) {
            throw new IOException("cannot stop the HTTP server: " + Trouble.of(e), e);
        }
    }
}
