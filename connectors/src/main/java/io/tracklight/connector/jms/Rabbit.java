package io.tracklight.connector.jms;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.tracklight.connector.broker.Broker;
import io.tracklight.net.Trouble;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;

/**
 * One connection to RabbitMQ, through the AMQP client that Storm's workers have anyway. RabbitMQ's JMS client is not
 * used, because it makes an instance of whatever class a message names.
 */
final class Rabbit implements Closeable {
    private static final int GOODBYE_MILLIS = 1000;

    /**
     * The client flushes before it closes a socket. Without this it does so with no time-out, behind the very write that
     * a silent broker has left hanging.
     */
    private static final ExecutorService LAST_FLUSHES = Executors.newCachedThreadPool(Rabbit::daemon);

    /** Makes a reader or writer. */
    @FunctionalInterface
    interface User<T> {
        T start(Rabbit connection, Channel channel) throws IOException;
    }

    private final JmsQueue queue;
    private final Connection connection;
    private final Socket socket;

    private Rabbit(JmsQueue queue, String name) throws IOException, TimeoutException {
        this.queue = queue;
        // The client tries each address of the host with a socket of its own.
        Deque<Socket> tried = new ArrayDeque<>();
        ConnectionFactory factory = factory(queue);
        factory.setSocketConfigurator(factory.getSocketConfigurator().andThen(tried::add));
        connection = factory.newConnection(name);
        socket = tried.getLast();
    }

    /** Connects, makes sure of the queue, and closes the connection again if its user cannot start. */
    static <T> T open(JmsQueue queue, TaskContext task, User<T> user) throws IOException {
        Broker broker = queue.broker();
        Rabbit opened;
        try {
            opened = new Rabbit(queue, "Tracklight " + task.nodeName());
        } catch (AuthenticationFailureException e) {
            throw broker.loginRefused(e);
        } catch (TimeoutException e) {
            throw broker.unreachable("it did not answer in time", e);
        } catch (IOException | ShutdownSignalException e) {
            throw reply(e).map(why -> broker.unreachable(Trouble.quote(why), e)).orElseGet(() -> broker.unreachable(e));
        }
        try {
            opened.connection.addBlockedListener(
                    reason -> task.warn(broker + " takes no messages for now: " + Trouble.quote(reason)), () -> {});
            return user.start(opened, opened.channelToQueue());
        } catch (IOException | ShutdownSignalException e) {
            opened.close();
            throw opened.explain(e);
        }
    }

    private static ConnectionFactory factory(JmsQueue queue) {
        Broker broker = queue.broker();
        int timeout = (int) broker.connectTimeout().toMillis();
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(broker.address().host());
        factory.setPort(broker.address().port());
        factory.setVirtualHost(queue.virtualHost());
        if (broker.user() != null) {
            factory.setUsername(broker.user());
            factory.setPassword(broker.password());
        }
        if (broker.secure()) {
            factory.useSslProtocol(broker.tls().context());
        }
        factory.setConnectionTimeout(timeout);
        factory.setHandshakeTimeout(2 * timeout); // The client gives half of it to each step.
        factory.setChannelRpcTimeout(timeout);
        factory.setRequestedHeartbeat((int) broker.keepAlive().toSeconds());
        factory.setAutomaticRecoveryEnabled(false);
        // Past its default, one message would end every connection, and so block the queue.
        factory.setMaxInboundMessageBodySize(Integer.MAX_VALUE);
        factory.setThreadFactory(Rabbit::daemon);
        factory.setShutdownExecutor(LAST_FLUSHES);
        return factory;
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    }

    /** A queue that is there keeps its type and arguments, and needs no right to configure it. */
    private Channel channelToQueue() throws IOException {
        Channel channel = connection.createChannel();
        try {
            channel.queueDeclarePassive(queue.name());
        } catch (IOException e) {
            if (!(e.getCause() instanceof ShutdownSignalException signal
                    && signal.getReason() instanceof AMQP.Channel.Close close
                    && close.getReplyCode() == AMQP.NOT_FOUND)) {
                throw e;
            }
            channel = connection.createChannel();
            channel.queueDeclare(queue.name(), true, false, false, null);
        }
        return channel;
    }

    Socket socket() {
        return socket;
    }

    IOException explain(Exception failure) {
        // A write fails only because the socket has been closed, and the connection knows why that was.
        ShutdownSignalException ending = connection.getCloseReason();
        Exception cause = ending == null || ending.isInitiatedByApplication() ? failure : ending;
        return reply(failure).map(why -> queue.refused(why, failure)).orElseGet(() -> queue.broker()
                .lost(cause));
    }

    /** The broker's own words, where it has closed the channel or the connection. */
    static Optional<String> reply(Exception failure) {
        if ((failure instanceof IOException ? failure.getCause() : failure) instanceof ShutdownSignalException signal) {
            if (signal.getReason() instanceof AMQP.Channel.Close close) {
                return Optional.of(close.getReplyText());
            } else if (signal.getReason() instanceof AMQP.Connection.Close close) {
                return Optional.of(close.getReplyText());
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        connection.abort(GOODBYE_MILLIS);
    }
}
