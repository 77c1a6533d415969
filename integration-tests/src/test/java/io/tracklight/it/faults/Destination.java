package io.tracklight.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.testkit.net.TcpProxy;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback port that is closed at first, and once opened keeps the lines that any client sends. */
final class Destination implements AutoCloseable {
    private final int port = TcpProxy.freePort();
    final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final List<Closeable> open = new CopyOnWriteArrayList<>();

    Destination() throws IOException {}

    /** A sender's class and keys. */
    String sender() {
        return "\"className\": \"SocketClientSender\", \"ip\": \"127.0.0.1\", \"port\": " + port;
    }

    void comeUp() throws IOException {
        ServerSocket server = new ServerSocket(port, 5, InetAddress.getLoopbackAddress());
        open.add(server);
        Thread reader = new Thread(() -> {
            while (!server.isClosed()) {
                try (Socket client = server.accept()) {
                    open.add(client);
                    new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                            .lines()
                            .forEach(lines::add);
                } catch (IOException | UncheckedIOException closed) {
                    // The lines so far are what the test judges.
                }
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    @Override
    public void close() throws IOException {
        for (Closeable each : open) {
            each.close();
        }
    }
}
