package io.tracklight.connector.jms;

import io.tracklight.connector.net.Reconnecting;
import io.tracklight.data.Batch;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.SocketException;

/** Sends each batch to ActiveMQ in one transaction, so that the broker syncs once for all of it. */
final class ActiveMqWriter implements Sender {
    /** The client's error code for a message past the {@code maxFrameSize} that the broker has told it. */
    private static final String FRAME_TOO_LARGE = "41300";

    private final JmsQueue queue;
    private final ActiveMq connection;
    private final Session session;
    private final MessageProducer producer;
    private final Encoder encoder;

    private ActiveMqWriter(JmsQueue queue, ActiveMq connection, Session session, Encoder encoder) throws JMSException {
        this.queue = queue;
        this.connection = connection;
        this.session = session;
        this.producer = session.createProducer(session.createQueue(queue.name()));
        this.encoder = encoder;
    }

    static Sender open(JmsQueue queue, Encoder encoder) throws IOException {
        return ActiveMq.open(
                queue,
                Session.SESSION_TRANSACTED,
                1,
                (connection, session) -> new ActiveMqWriter(queue, connection, session, encoder));
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Encoder.Encoded records = encoder.encode(batch);
        try {
            try (Burst burst = new Burst(connection.socket())) {
                for (int row = 0; row < batch.size(); row++) {
                    Message message = message(records.message(row));
                    message.setStringProperty(JmsQueue.EVENT_ID, batch.eventId(row));
                    send(message, row);
                }
            }
            session.commit();
        } catch (JMSException e) {
            throw connection.explain(e);
        } catch (SocketException e) {
            connection.check();
            throw queue.broker().lost(e);
        }
        connection.check();
    }

    private void send(Message message, int row) throws JMSException, Reconnecting.TooLarge {
        try {
            producer.send(message);
        } catch (JMSException e) {
            if (FRAME_TOO_LARGE.equals(e.getErrorCode())) {
                throw new Reconnecting.TooLarge(0, each -> each == row, Causes.of(e), e);
            }
            throw e;
        }
    }

    private Message message(byte[] body) throws JMSException {
        if (queue.charset() != null) {
            return session.createTextMessage(new String(body, queue.charset()));
        }
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        return message;
    }

    @Override
    public void close() {
        connection.close();
    }
}
