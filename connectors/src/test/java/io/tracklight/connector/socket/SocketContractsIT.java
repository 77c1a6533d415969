package io.tracklight.connector.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.Running;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.Link;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SocketContractsIT {
    /** A TCP server that serves one client after another. */
    private static class Server extends Proxied implements Upstream, Downstream {
        private final ServerSocket listener;
        private final List<String> lines = Collections.synchronizedList(new ArrayList<>());
        private final AtomicReference<Socket> client = new AtomicReference<>();

        Server(ServerSocket listener) throws IOException {
            super(listener.getLocalPort());
            this.listener = listener;
            new Thread(this::serve).start();
        }

        private void serve() {
            while (!listener.isClosed()) {
                try (Socket socket = listener.accept()) {
                    client.set(socket);
                    readInto(lines, socket);
                } catch (IOException e) {
                    // On to the next client.
                }
            }
        }

        @Override
        public String keys() {
            return "'host': '127.0.0.1', 'port': " + proxy.port();
        }

        @Override
        public void publish(List<String> more) throws IOException {
            Running.soon(() -> assertThat(client.get()).isNotNull());
            Loopback.say(client.get(), Lines.text(more));
        }

        @Override
        public void disconnected() {
            client.set(null);
        }

        @Override
        public boolean redelivers() {
            return false;
        }

        @Override
        public List<String> received() {
            return List.copyOf(lines);
        }

        @Override
        public void close() throws IOException {
            listener.close();
        }
    }

    /** The clients of a node that listens. */
    private static final class Clients implements Upstream, Downstream {
        private final RecordingTask task;
        private final List<String> lines = Collections.synchronizedList(new ArrayList<>());

        Clients(RecordingTask task) {
            this.task = task;
        }

        @Override
        public String keys() {
            return "'port': 0";
        }

        @Override
        public Optional<Link> link() {
            return Optional.empty();
        }

        @Override
        public void publish(List<String> more) throws IOException {
            try (Socket socket = Loopback.connect(task)) {
                Loopback.say(socket, Lines.text(more));
            }
        }

        @Override
        public boolean redelivers() {
            return false;
        }

        void subscribe() throws IOException {
            Socket socket = new Socket(Loopback.HOST, task.port());
            new Thread(new FutureTask<>(() -> readInto(lines, socket))).start();
        }

        @Override
        public List<String> received() {
            return List.copyOf(lines);
        }
    }

    private static List<String> readInto(List<String> lines, Socket socket) throws IOException {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                lines.add(line);
            }
        }
        return lines;
    }

    @Nested
    class ClientThatReads extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new SocketReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            return new Server(Loopback.server(0));
        }
    }

    /** The contract's faults strike one server, while the connection to another stays up. */
    @Nested
    class ClientOfSeveralServers extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new MultiSocketReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            ServerSocket silent = Loopback.server(0);
            return new Server(Loopback.server(0)) {
                @Override
                public String keys() {
                    return "'servers': ['127.0.0.1:" + silent.getLocalPort() + "', '" + proxy.address() + "']";
                }

                @Override
                public void close() throws IOException {
                    silent.close();
                    super.close();
                }
            };
        }
    }

    @Nested
    class ClientThatWrites extends SenderContract {
        @Override
        protected SenderType type() {
            return new SocketClientSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws IOException {
            return new Server(Loopback.server(0));
        }
    }

    @Nested
    class ServerThatReads extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new SocketServerReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) {
            return new Clients(task);
        }
    }

    @Nested
    class ServerThatWrites extends SenderContract {
        private final Clients clients = new Clients(task);

        @Override
        protected SenderType type() {
            return new SocketServerSender();
        }

        @Override
        protected Downstream downstream(Path folder) {
            return clients;
        }

        @Override
        protected void started() throws IOException {
            clients.subscribe();
        }
    }

    /** Each listening node with the node that connects to it, under TLS with client certificates. */
    @Nested
    @Timeout(90)
    class UnderTls {
        private final List<String> lines = Lines.numbered("x".repeat(5000), 0, 1500);
        private final RecordingTask task = new RecordingTask();
        private String server;
        private String client;

        @BeforeEach
        void makeCertificates(@TempDir Path folder) throws IOException {
            Certificates made = new Certificates(folder);
            String tls = "'tls': {'caFile': '%s', 'certFile': '%s', 'keyFile': '%s'}";
            server = "'port': 0, " + tls.formatted(made.caFile(), made.serverCertFile(), made.serverKeyFile());
            client =
                    "'host': 'localhost', " + tls.formatted(made.caFile(), made.clientCertFile(), made.clientKeyFile());
        }

        @Test
        void allThatAClientWritesBeforeItStopsIsRead() throws Exception {
            try (DrivenReceiver receiver = Running.receiver(new SocketServerReceiver(), server, task)) {
                try (DrivenSender sender =
                        Running.sender(new SocketClientSender(), client + ", 'port': " + task.port(), task)) {
                    sender.send(lines);
                }
                Running.soon(() -> assertThat(receiver.lines().equals(lines)).isTrue());
            }
        }

        @Test
        void allThatAServerWritesIsReadWhileItStaysOpen() throws Exception {
            try (DrivenSender sender =
                            Running.sender(new SocketServerSender(), server + ", 'stallTimeout': '1m'", task);
                    DrivenReceiver receiver =
                            Running.receiver(new SocketReceiver(), client + ", 'port': " + task.port(), task)) {
                Running.soon(() -> assertThat(task.infos()).anyMatch(info -> info.startsWith("connected")));
                sender.send(lines);
                Running.soon(() -> assertThat(receiver.lines().equals(lines)).isTrue());
            }
        }

        @Test
        void strangersAreRefusedOnBothSides() throws IOException {
            try (DrivenReceiver receiver = Running.receiver(new SocketServerReceiver(), server, task);
                    DrivenSender doubting = Running.sender(
                            new SocketClientSender(), "'host': 'localhost', 'tls': {}, 'port': " + task.port(), task);
                    Socket plain = Loopback.connect(task)) {
                Loopback.say(plain, "a,1\nb,2\n");

                Running.warns(task, "cannot connect to localhost", "not trusted");
                Running.warns(task, "lost the client 127.0.0.1:" + plain.getLocalPort(), "TLS failed");
                assertThat(receiver.lines()).isEmpty();
            }
        }
    }
}
