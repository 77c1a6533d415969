package io.tracklight.connector.http;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes sockets that send a request in few writes, where OkHttp would wake the server for each 8 KB, and its end at once,
 * where Nagle's algorithm would hold it for 40 ms.
 */
public final class PromptSockets extends SocketFactory {
    private static final int WRITE_BYTES = 64 * 1024;

    /** The one form that OkHttp calls. */
    @Override
    public Socket createSocket() throws IOException {
        Socket socket = new Socket() {
            private @Nullable OutputStream buffered;

            @Override
            public synchronized OutputStream getOutputStream() throws IOException {
                if (buffered == null) {
                    buffered = new BufferedOutputStream(super.getOutputStream(), WRITE_BYTES);
                }
                return buffered;
            }
        };
        socket.setTcpNoDelay(true);
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return new Socket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return new Socket(host, port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return new Socket(host, port, local, localPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return new Socket(host, port, local, localPort);
    }
}
