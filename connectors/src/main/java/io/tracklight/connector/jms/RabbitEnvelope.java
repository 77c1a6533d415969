package io.tracklight.connector.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.broker.Content;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.util.Arrays;
import java.util.Map;

/**
 * The form in which RabbitMQ's JMS client wraps a message: a Java object stream with the message's class name, its ID,
 * two tables of properties and the body. Reading one loads no class, and so makes no object that the message names.
 */
final class RabbitEnvelope {
    private static final byte[] STREAM_START = {(byte) 0xAC, (byte) 0xED, 0, 5};
    private static final String TEXT_MESSAGE = "com.rabbitmq.jms.client.message.RMQTextMessage";
    private static final String BYTES_MESSAGE = "com.rabbitmq.jms.client.message.RMQBytesMessage";

    private static final int NULL = -1;
    private static final int INT = 4;
    private static final int LONG = 5;
    private static final int STRING = 8;
    private static final int BYTES = 10;
    private static final int OBJECT = 127;
    /** The length of a boolean, byte, short, int, long, float, double and char, by the code of the type. */
    private static final Map<Integer, Integer> WIDTHS = Map.of(1, 1, 2, 1, 3, 2, INT, 4, LONG, 8, 6, 4, 7, 8, 9, 2);

    private static final int PERSISTENT = 2;
    private static final int DEEPEST = 20;

    private RabbitEnvelope() {}

    /** Passes over objects, such as the destination that every message names, without knowing any class. */
    private static final class Skimmer extends ObjectInputStream {
        Skimmer(InputStream in) throws IOException {
            super(in);
            setObjectInputFilter(seen ->
                    seen.depth() > DEEPEST ? ObjectInputFilter.Status.REJECTED : ObjectInputFilter.Status.UNDECIDED);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass unused) throws ClassNotFoundException {
            throw new ClassNotFoundException();
        }

        @Override
        protected Class<?> resolveProxyClass(String[] unused) throws ClassNotFoundException {
            throw new ClassNotFoundException();
        }

        void skipProperties() throws IOException {
            for (int left = readInt(); left > 0; left--) {
                readUTF();
                int type = readByte();
                switch (type) {
                    case NULL -> {}
                    case STRING -> readUTF();
                    case BYTES -> skipNBytes(readInt());
                    case OBJECT -> skipObject();
                    default -> skipNBytes(width(type));
                }
            }
        }

        private static int width(int type) throws IOException {
            Integer width = WIDTHS.get(type);
            if (width == null) {
                throw new StreamCorruptedException();
            }
            return width;
        }

        private void skipObject() throws IOException {
            try {
                readObject();
            } catch (ClassNotFoundException expected) {
                // It is thrown only once the stream has passed the whole object.
            }
        }
    }

    static boolean isOne(byte[] message) {
        int head = Math.min(message.length, STREAM_START.length);
        return Arrays.equals(message, 0, head, STREAM_START, 0, STREAM_START.length);
    }

    /** The body of a JMS message; a plain AMQP message stays as it is. */
    static Content open(byte[] message, JmsQueue queue) {
        if (!isOne(message)) {
            return Content.of(message);
        }
        ByteArrayInputStream bytes = new ByteArrayInputStream(message);
        try (Skimmer in = new Skimmer(bytes)) {
            String kind = in.readUTF();
            if (!kind.equals(TEXT_MESSAGE) && !kind.equals(BYTES_MESSAGE)) {
                return new Content(message, JmsQueue.NOT_TEXT_OR_BYTES);
            }
            in.readUTF();
            in.skipProperties();
            in.skipProperties();
            if (kind.equals(BYTES_MESSAGE)) {
                return Content.of(bytes.readAllBytes());
            }
            int length = in.readBoolean() ? 0 : in.readInt();
            byte[] text = in.readNBytes(length);
            if (text.length < length) {
                throw new EOFException();
            }
            return queue.content(new String(text, UTF_8));
        } catch (IOException | RuntimeException e) {
            return new Content(message, "the message is a Java object stream, but no JMS message that can be read");
        }
    }

    /** A persistent message whose ID is the event ID. */
    static byte[] seal(byte[] body, String eventId, JmsQueue queue) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(body.length + 400);
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        out.writeUTF(queue.charset() == null ? BYTES_MESSAGE : TEXT_MESSAGE);
        out.writeUTF(eventId);
        out.writeInt(3);
        property("rmq.jms.message.id", STRING, out).writeUTF("ID:" + eventId);
        property("rmq.jms.message.timestamp", LONG, out).writeLong(System.currentTimeMillis());
        property("rmq.jms.message.delivery.mode", INT, out).writeInt(PERSISTENT);
        out.writeInt(1);
        property(JmsQueue.EVENT_ID, STRING, out).writeUTF(eventId);
        if (queue.charset() == null) {
            out.flush();
            bytes.write(body);
        } else {
            byte[] text = new String(body, queue.charset()).getBytes(UTF_8);
            out.writeBoolean(false);
            out.writeInt(text.length);
            out.write(text);
            out.flush();
        }
        return bytes.toByteArray();
    }

    private static ObjectOutputStream property(String name, int type, ObjectOutputStream out) throws IOException {
        out.writeUTF(name);
        out.writeByte(type);
        return out;
    }
}
