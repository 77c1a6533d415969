package io.tracklight.benchmarks.connectors;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;

/** The TCP nodes, beside the JDK's sockets. */
final class SocketRows {
    private static final InetAddress HOST = InetAddress.getLoopbackAddress();
    private static final int RECORDS = 24_000_000;

    private SocketRows() {}

    private static long write(Socket socket, Positions positions) throws IOException {
        try (socket) {
            positions.writeTo(socket.getOutputStream());
            return positions.count();
        }
    }

    private static long read(Socket socket) throws IOException {
        try (socket) {
            return Positions.countLines(socket.getInputStream());
        }
    }

    /** A node that connects to a server, which serves one client. */
    private abstract static class Client extends Row {
        Client(String name, String node) {
            super(name, node, RECORDS);
        }

        abstract long serve(Socket client, Positions positions) throws IOException;

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            ServerSocket server = new ServerSocket(0, 1, HOST);
            Beside peer = new Beside(() -> serve(server.accept(), positions));
            return new Stage(String.valueOf(server.getLocalPort()), () -> {
                server.close();
                positions.requireArrived(peer.moved());
            });
        }

        @Override
        String keys(String port) {
            return "'host': '127.0.0.1', 'port': " + port;
        }
    }

    static final class Receiving extends Client {
        Receiving() {
            super("socket-in", "SocketReceiver");
        }

        @Override
        long serve(Socket client, Positions positions) throws IOException {
            return write(client, positions);
        }

        @Override
        long bareLoop(String port, Positions positions) throws IOException {
            return read(new Socket(HOST, Integer.parseInt(port)));
        }
    }

    static final class Sending extends Client {
        Sending() {
            super("socket-out", "SocketClientSender");
        }

        @Override
        long serve(Socket client, Positions positions) throws IOException {
            return read(client);
        }

        @Override
        long bareLoop(String port, Positions positions) throws IOException {
            return write(new Socket(HOST, Integer.parseInt(port)), positions);
        }
    }

    static final class Listening extends Row {
        Listening() {
            super("socket-listen", "SocketServerReceiver", RECORDS);
        }

        @Override
        Stage stage(Positions positions, Path folder) {
            return new Stage("0");
        }

        @Override
        String keys(String port) {
            return "'port': " + port;
        }

        @Override
        void feed(int port, Positions positions) throws IOException {
            write(new Socket(HOST, port), positions);
        }

        @Override
        long bareLoop(String port, Positions positions) throws IOException {
            try (ServerSocket server = new ServerSocket(0, 1, HOST)) {
                announce(server.getLocalPort());
                return read(server.accept());
            }
        }
    }
}
