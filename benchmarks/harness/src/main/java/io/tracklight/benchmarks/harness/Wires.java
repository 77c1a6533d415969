package io.tracklight.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.function.Consumer;

/** Two loopback ports that a contender connects to: it reads from the first, and writes lines to the second. */
final class Wires implements AutoCloseable {
    private final ServerSocket source = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ServerSocket sink = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    /** The listener is called on a thread for each connection. */
    Wires(Consumer<String> listener) throws IOException {
        inBackground(() -> {
            while (!sink.isClosed()) {
                Socket socket = sink.accept();
                inBackground(() -> {
                    try (BufferedReader lines =
                            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))) {
                        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                            listener.accept(line);
                        }
                    }
                });
            }
        });
    }

    Trial carrying(Trial trial) {
        return trial.between(address(source), address(sink));
    }

    /** Waits for the program to connect. Closing the result closes the connection. */
    OutputStream feedOf(Program program) throws IOException {
        source.setSoTimeout(1000);
        for (long second = 0; second < Program.PATIENCE.toSeconds(); second++) {
            try {
                Socket socket = source.accept();
                socket.setTcpNoDelay(true);
                return socket.getOutputStream();
            } catch (SocketTimeoutException notYet) {
                program.requireAlive();
            }
        }
        throw new BenchmarkFailure("no contender connected");
    }

    @Override
    public void close() throws IOException {
        try (source) {
            sink.close();
        }
    }

    private static String address(ServerSocket socket) {
        return "tcp://" + socket.getInetAddress().getHostAddress() + ":" + socket.getLocalPort();
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // The run is over. If it is not, its records are missed, and that fails it.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
