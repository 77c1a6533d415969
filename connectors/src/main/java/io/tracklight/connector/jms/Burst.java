package io.tracklight.connector.jms;

import java.io.Closeable;
import java.net.Socket;
import java.net.SocketException;

/**
 * Lets the system join what is written to a socket into full packets, until it is closed. Both client libraries flush
 * after each message, and a packet for each costs the sender and the broker more than the message does.
 */
final class Burst implements Closeable {
    private final Socket socket;

    Burst(Socket socket) throws SocketException {
        this.socket = socket;
        socket.setTcpNoDelay(false);
    }

    /** From here on nothing is held back. */
    @Override
    public void close() throws SocketException {
        socket.setTcpNoDelay(true);
    }
}
