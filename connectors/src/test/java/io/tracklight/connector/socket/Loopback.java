package io.tracklight.connector.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.tracklight.testkit.RecordingTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Callable;

/** The peers of the socket tests. */
final class Loopback {
    static final InetAddress HOST = InetAddress.getLoopbackAddress();

    private Loopback() {}

    static ServerSocket server(int port) throws IOException {
        ServerSocket server = new ServerSocket(port, 10, HOST);
        server.setSoTimeout(10_000);
        return server;
    }

    static Socket connect(RecordingTask task) throws IOException {
        Socket socket = new Socket(HOST, task.port());
        socket.setSoTimeout(10_000);
        return socket;
    }

    static void say(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    static String hear(Socket socket, int bytes) {
        try {
            return new String(socket.getInputStream().readNBytes(bytes), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void soon(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(5)).until(condition);
    }
}
