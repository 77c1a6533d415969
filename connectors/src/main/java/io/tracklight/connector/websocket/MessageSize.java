package io.tracklight.connector.websocket;

import io.tracklight.node.Encoder;

/** A size in both measures: some servers limit bytes, and others, such as Tomcat under iServer, UTF-16 characters. */
record MessageSize(int bytes, int characters) {
    /** That of a ping. */
    static final MessageSize TAKEN_BY_EVERY_SERVER = new MessageSize(125, 125);

    static MessageSize of(Encoder.Encoded records, int row) {
        int from = records.start(row);
        int bytes = bytesOf(records, row);
        int characters = 0;
        for (int i = from; i < from + bytes; i++) {
            int unit = records.bytes()[i] & 0xFF;
            characters += unit >= 0xF0 ? 2 : (unit & 0xC0) == 0x80 ? 0 : 1;
        }
        return new MessageSize(bytes, characters);
    }

    static int bytesOf(Encoder.Encoded records, int row) {
        return records.ends()[row] - records.lineEndLength() - records.start(row);
    }

    boolean covers(Encoder.Encoded records, int row) {
        return bytesOf(records, row) <= characters || covers(of(records, row));
    }

    boolean covers(MessageSize other) {
        return other.bytes <= bytes && other.characters <= characters;
    }

    MessageSize widenedTo(MessageSize other) {
        return new MessageSize(Math.max(bytes, other.bytes), Math.max(characters, other.characters));
    }
}
