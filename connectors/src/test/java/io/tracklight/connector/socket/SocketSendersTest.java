package io.tracklight.connector.socket;

import static io.tracklight.connector.socket.Loopback.hear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.data.Batch;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SocketSendersTest {
    private static final String LONG_LINE = "a," + "x".repeat(9997);
    /** A megabyte. */
    private static final Batch LARGE =
            Lines.batch(Collections.nCopies(100, LONG_LINE).toArray(String[]::new));

    private final RecordingTask task = new RecordingTask();
    private final RecordingOutput rejects = new RecordingOutput();

    private Sender open(SenderType type, String keys) throws IOException {
        return Lines.sender(Planning.here(), type, keys).plan().factory().open(task);
    }

    private Sender client(int port) throws IOException {
        return open(new SocketClientSender(), "'ip': '127.0.0.1', 'writeTimeout': 200, 'port': " + port);
    }

    @Test
    void clientNoticesAClosedServerBeforeWriting() throws IOException {
        int port;
        try (ServerSocket server = Loopback.server(0);
                Sender sender = client(server.getLocalPort())) {
            port = server.getLocalPort();
            try (Socket peer = server.accept()) {
                sender.send(Lines.batch("a,1", "a,2"), rejects);
                assertThat(hear(peer, 8)).isEqualTo("a,1\na,2\n");
            }
            assertThatThrownBy(() -> sender.send(Lines.batch("a,3"), rejects))
                    .hasMessage("lost the connection to 127.0.0.1:" + port + ": the server closed it");
        }
        assertThatThrownBy(() -> client(port)).hasMessageStartingWith("cannot connect to 127.0.0.1:" + port);
    }

    @Test
    void clientGivesUpOnAServerThatDoesNotReadWhenToldTo() throws IOException {
        try (ServerSocket server = Loopback.server(0);
                Sender sender = client(server.getLocalPort())) {
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 100; i++) {
                            sender.send(LARGE, rejects);
                        }
                    })
                    .hasMessageContaining("`writeTimeout`");
        }
    }

    @Test
    void serverCountsWhatNobodyTookAndServesAClientThatOnlyReads() throws IOException {
        try (Sender sender = open(new SocketServerSender(), "'port': 0")) {
            sender.send(Lines.batch("a,1", "a,2"), rejects);
            try (Socket client = Loopback.connect(task)) {
                client.shutdownOutput();
                sender.send(Lines.batch("a,3"), rejects);
                assertThat(hear(client, 4)).isEqualTo("a,3\n");
            }
            assertThat(task.untaken()).isEqualTo(2);
        }
    }

    @Test
    void readingClientGetsAWholeBurstBesideAStalledOne() throws IOException {
        Sender sender = open(new SocketServerSender(), "'port': 0, 'stallTimeout': 1000");
        try (Socket stalled = Loopback.connect(task);
                Socket reader = Loopback.connect(task)) {
            CompletableFuture<String> heard = CompletableFuture.supplyAsync(() -> hear(reader, Integer.MAX_VALUE));
            try (sender) {
                for (int i = 0; i < 20; i++) {
                    sender.send(LARGE, rejects);
                }
            }
            assertThat(heard.join().lines().filter(LONG_LINE::equals).count()).isEqualTo(2000);
            assertThat(task.warnings())
                    .singleElement()
                    .asString()
                    .contains(stalled.getLocalPort() + " does not keep up");
            assertThat(task.untaken()).isZero();
        }
    }
}
