package io.tracklight.connector.udp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.connector.Running;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.ReceiverType;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class UdpReceiverIT extends ReceiverContract {
    private static void send(RecordingTask to, String text) throws IOException {
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            byte[] bytes = text.getBytes(UTF_8);
            socket.send(new DatagramPacket(bytes, bytes.length, InetAddress.getLoopbackAddress(), to.port()));
        }
    }

    @Override
    protected ReceiverType type() {
        return new UdpReceiver();
    }

    @Override
    protected Upstream upstream(Path folder) {
        return new Upstream() {
            @Override
            public String keys() {
                return "'port': 0";
            }

            @Override
            public Optional<Link> link() {
                return Optional.empty();
            }

            @Override
            public void publish(List<String> lines) throws IOException {
                for (String line : lines) {
                    send(task, line);
                }
            }

            @Override
            public boolean redelivers() {
                return false;
            }

            @Override
            public boolean canBeHeldBack() {
                return false;
            }
        };
    }

    @Test
    void largestDatagramAndOneOfSeveralLinesAreReadWholeAndOnceFinishes() throws IOException {
        RecordingTask once = RecordingTask.runningOnce();
        String largest = "c," + "x".repeat(65_505);
        try (DrivenReceiver receiver = Running.receiver(type(), "'port': 0", once)) {
            // Or a pause between two of them could end the run.
            receiver.hold(true);
            send(once, "");
            send(once, "a,1\r\nb,2");
            send(once, largest);
            receiver.hold(false);

            Running.soon(() -> assertThat(receiver.isFinished()).isTrue());
            assertThat(receiver.lines()).containsExactly("a,1", "b,2", largest);
        }
    }

    @Test
    void portInUseStopsTheRun() throws IOException {
        try (DrivenReceiver first = Running.receiver(type(), "'port': 0", task)) {
            assertThatThrownBy(() -> Running.receiver(type(), "'port': " + task.port(), task))
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageStartingWith("cannot listen on 127.0.0.1:" + task.port());
        }
    }
}
