package io.tracklight.connector.socket;

import static io.tracklight.connector.socket.Loopback.say;
import static io.tracklight.connector.socket.Loopback.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.node.Feed;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingInlet;
import io.tracklight.testkit.RecordingInlet.Ending;
import io.tracklight.testkit.RecordingInlet.Received;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SocketReceiversTest {
    private final RecordingInlet inlet = new RecordingInlet();
    private final RecordingTask task = new RecordingTask();

    private Feed start(ReceiverType type, String keys, TaskContext context) throws IOException {
        return ((ReceiverPlan.Journalled)
                        Lines.receiver(Planning.here(), type, keys).plan())
                .factory()
                .start(context, inlet);
    }

    @Test
    void silentServerIsGivenUpAndConnectedToAgain() throws IOException {
        try (ServerSocket server = Loopback.server(0);
                Feed feed = start(
                        new SocketReceiver(),
                        "'ipAddress': '127.0.0.1', 'idleTimeout': 400, 'port': " + server.getLocalPort(),
                        task);
                Socket first = server.accept()) {
            say(first, "a,1\n");
            try (Socket second = server.accept()) {
                say(second, "a,2\n");
                soon(() -> inlet.texts().equals(List.of("a,1\n", "a,2\n")));
            }
            assertThat(inlet.connections().get(0).ending()).isEqualTo(Ending.BROKEN);
            assertThat(task.warnings().get(0)).contains("it sent nothing for 0.4 s");
        }
    }

    @Test
    void onceWaitsForALateServerAndFinishesWhenAllHaveClosed() throws IOException {
        RecordingTask once = RecordingTask.runningOnce();
        int latePort;
        try (ServerSocket reserved = Loopback.server(0)) {
            latePort = reserved.getLocalPort();
        }
        try (ServerSocket early = Loopback.server(0);
                Feed feed = start(
                        new MultiSocketReceiver(),
                        "'servers': ['ws://127.0.0.1:" + early.getLocalPort() + "', ' 127.0.0.1:" + latePort + "']",
                        once)) {
            try (Socket socket = early.accept()) {
                say(socket, "a,1");
            }
            soon(() -> inlet.texts().equals(List.of("a,1")) && !once.warnings().isEmpty());
            assertThat(once.warnings().get(0)).startsWith("cannot connect to 127.0.0.1:" + latePort);
            assertThat(inlet.isFinished()).isFalse();
            try (ServerSocket late = Loopback.server(latePort);
                    Socket socket = late.accept()) {
                say(socket, "b,1");
            }
            soon(inlet::isFinished);
            assertThat(inlet.connections()).extracting(Received::ending).containsExactly(Ending.CLEAN, Ending.CLEAN);
        }
    }

    @Test
    void listenerKeepsClientsApartAndFinishesOnceTheyHaveGone() throws IOException {
        RecordingTask once = RecordingTask.runningOnce();
        try (Feed feed = start(new SocketServerReceiver(), "'port': 0", once)) {
            try (Socket polite = Loopback.connect(once);
                    Socket abrupt = Loopback.connect(once)) {
                say(polite, "a,");
                soon(() -> inlet.texts().size() == 1);
                say(abrupt, "b,");
                say(polite, "1");
                soon(() -> inlet.texts().equals(List.of("a,1", "b,")));
                abrupt.setSoLinger(true, 0);
            }
            soon(inlet::isFinished);
            assertThat(inlet.connections()).extracting(Received::ending).containsExactly(Ending.CLEAN, Ending.BROKEN);
        }
    }

    @Test
    void clientPastTheLimitIsTurnedAway() throws IOException {
        try (Feed feed = start(new SocketServerReceiver(), "'port': 0, 'maxConnections': 1", task);
                Socket first = Loopback.connect(task);
                Socket second = Loopback.connect(task)) {
            assertThat(second.getInputStream().read()).isEqualTo(-1);
            say(first, "a,1\n");
            soon(() -> inlet.texts().equals(List.of("a,1\n")));
            assertThat(task.warnings()).singleElement().asString().contains("`maxConnections`");
        }
    }

    @Test
    void closingFreesThePortEvenWhileTheInletIsFull() throws IOException {
        inlet.setFull(true);
        try (Feed feed = start(new SocketServerReceiver(), "'port': 0", task);
                Socket client = Loopback.connect(task)) {
            say(client, "a,1\n");
            soon(() -> inlet.connections().size() == 1);
            assertThatThrownBy(() -> start(new SocketServerReceiver(), "'port': " + task.port(), task))
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageStartingWith("cannot listen on 127.0.0.1:");
        }
        Loopback.server(task.port()).close();
    }

    @Test
    void addressWithoutAPortIsAnError() {
        assertThat(Lines.receiver(Planning.here(), new MultiSocketReceiver(), "'servers': ['localhost']")
                        .errors())
                .containsExactly("`localhost` is not a host and port");
    }
}
