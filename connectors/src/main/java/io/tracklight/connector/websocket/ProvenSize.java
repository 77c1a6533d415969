package io.tracklight.connector.websocket;

/**
 * How large a message the server is known to take. WebSocket has no way to ask, and some servers count bytes while
 * others, such as Tomcat under iServer, count UTF-16 characters.
 */
final class ProvenSize {
    /** That of a ping, which every server must take. */
    private static final int FOR_SURE = 125;

    private int bytes = FOR_SURE;
    private int characters = FOR_SURE;

    boolean covers(byte[] message, int from, int length) {
        return length <= characters || (length <= bytes && characters(message, from, length) <= characters);
    }

    void taken(byte[] message, int from, int length) {
        bytes = Math.max(bytes, length);
        characters = Math.max(characters, characters(message, from, length));
    }

    private static int characters(byte[] utf8, int from, int length) {
        int count = 0;
        for (int i = from; i < from + length; i++) {
            int unit = utf8[i] & 0xFF;
            count += unit >= 0xF0 ? 2 : (unit & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }
}
