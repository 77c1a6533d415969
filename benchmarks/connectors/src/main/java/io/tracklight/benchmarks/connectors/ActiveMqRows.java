package io.tracklight.benchmarks.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.testkit.broker.EmbeddedActiveMq;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Text messages on an ActiveMQ that keeps them in memory. */
final class ActiveMqRows extends QueueRows {
    private @Nullable EmbeddedActiveMq broker;

    ActiveMqRows() {
        super("activemq", 300_000, 600_000);
    }

    private static Connection connect(int port) throws JMSException {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port);
        factory.setCopyMessageOnSend(false);
        factory.getPrefetchPolicy().setQueuePrefetch(Backlog.WINDOW);
        Connection connection = factory.createConnection();
        connection.start();
        return connection;
    }

    @Override
    Running start(Path folder) throws Exception {
        broker = new EmbeddedActiveMq(folder);
        return new Running(broker.port(), broker);
    }

    @Override
    boolean isJava() {
        return true;
    }

    @Override
    long produce(int port, Positions positions) throws JMSException {
        try (Connection connection = connect(port)) {
            Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
            MessageProducer producer = session.createProducer(session.createQueue(QUEUE));
            for (int record = 0; record < positions.count(); record++) {
                producer.send(session.createTextMessage(positions.line(record)));
                if ((record + 1) % BATCH == 0) {
                    session.commit();
                }
            }
            session.commit();
        }
        return positions.count();
    }

    @Override
    long consume(int port, int count) throws Exception {
        try (Connection connection = connect(port)) {
            Session session = connection.createSession(false, Session.CLIENT_ACKNOWLEDGE);
            MessageConsumer consumer = session.createConsumer(session.createQueue(QUEUE));
            return Backlog.drain(
                    new Backlog.Consumer<Message>() {
                        @Override
                        public @Nullable Message next(long waitMillis) throws JMSException {
                            return waitMillis == 0 ? consumer.receiveNoWait() : consumer.receive(waitMillis);
                        }

                        @Override
                        public byte[] body(Message message) throws JMSException {
                            return ((TextMessage) message).getText().getBytes(UTF_8);
                        }

                        @Override
                        public void acknowledge(List<Message> group) throws JMSException {
                            group.get(0).acknowledge();
                        }
                    },
                    count);
        }
    }

    @Override
    long purge(int port) throws Exception {
        return requireNonNull(broker).remove(QUEUE);
    }
}
