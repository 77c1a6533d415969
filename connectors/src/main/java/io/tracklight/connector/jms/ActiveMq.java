package io.tracklight.connector.jms;

import io.tracklight.connector.broker.Broker;
import io.tracklight.node.Causes;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Session;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.TrustManager;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQSslConnectionFactory;
import org.apache.activemq.RedeliveryPolicy;
import org.jspecify.annotations.Nullable;

/** One connection to ActiveMQ, with one session. */
final class ActiveMq implements Closeable {
    private static final int GOODBYE_MILLIS = 1000;

    /** Makes a reader or writer. */
    @FunctionalInterface
    interface User<T> {
        T start(ActiveMq connection, Session session) throws JMSException;
    }

    private final JmsQueue queue;
    private final Connection connection;
    private volatile @Nullable JMSException failure;

    private ActiveMq(JmsQueue queue, Connection connection) {
        this.queue = queue;
        this.connection = connection;
    }

    /** Connects, and closes the connection again if its user cannot start. */
    static <T> T open(JmsQueue queue, int sessionMode, int prefetch, User<T> user) throws IOException {
        Broker broker = queue.broker();
        ActiveMq opened = null;
        try {
            opened = new ActiveMq(queue, factory(broker, prefetch).createConnection(broker.user(), broker.password()));
            opened.start();
        } catch (JMSException e) {
            if (opened != null) {
                opened.close();
            }
            throw e instanceof JMSSecurityException ? broker.loginRefused(e) : broker.unreachable(e);
        }
        try {
            return user.start(
                    opened, opened.connection.createSession(sessionMode == Session.SESSION_TRANSACTED, sessionMode));
        } catch (JMSException e) {
            opened.close();
            throw opened.explain(e);
        }
    }

    private static ActiveMQSslConnectionFactory factory(Broker broker, int prefetch) {
        long timeout = broker.connectTimeout().toMillis();
        String url = (broker.secure() ? "ssl://" : "tcp://") + broker.address()
                + "?daemon=true&connectionTimeout=" + timeout
                + "&wireFormat.maxInactivityDuration=" + broker.keepAlive().toMillis()
                + "&wireFormat.maxInactivityDurationInitalDelay=" + timeout
                + (broker.tls().verifies() ? "" : "&socket.verifyHostName=false");
        ActiveMQSslConnectionFactory factory = new ActiveMQSslConnectionFactory(url);
        if (broker.secure()) {
            factory.setKeyAndTrustManagers(
                    broker.tls().keyManagers().getKeyManagers(),
                    new TrustManager[] {broker.tls().trustManager()},
                    null);
        }
        factory.setConnectResponseTimeout((int) timeout);
        factory.setCloseTimeout(GOODBYE_MILLIS);
        factory.setWatchTopicAdvisories(false);
        factory.setCopyMessageOnSend(false);
        factory.setTrustedPackages(List.of());
        factory.getPrefetchPolicy().setQueuePrefetch(prefetch);
        // By default the client gives a message up as poison once it has been in flight through six faults.
        factory.getRedeliveryPolicy().setMaximumRedeliveries(RedeliveryPolicy.NO_MAXIMUM_REDELIVERIES);
        return factory;
    }

    private void start() throws JMSException {
        connection.setExceptionListener(cause -> failure = cause);
        connection.start();
    }

    Socket socket() {
        return ((ActiveMQConnection) connection).getTransport().narrow(Socket.class);
    }

    /** Throws once the connection has failed. */
    void check() throws IOException {
        JMSException cause = failure;
        if (cause != null) {
            throw explain(cause);
        }
    }

    IOException explain(JMSException symptom) {
        JMSException cause = Objects.requireNonNullElse(failure, symptom);
        return cause instanceof JMSSecurityException
                ? queue.refused(Causes.of(cause), cause)
                : queue.broker().lost(cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (JMSException e) {
            // It is broken already, and the broker takes back what was not acknowledged.
        }
    }
}
