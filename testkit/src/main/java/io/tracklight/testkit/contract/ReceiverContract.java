package io.tracklight.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.node.ReceiverType;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.net.Link;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every receiver promises, whether it rewinds or is journalled. A subclass names the node and its server. */
@Timeout(180)
@SuppressWarnings("NullAway.Init") // Set before each test.
public abstract class ReceiverContract {
    /** Knows the port of a node that listens. */
    protected final RecordingTask task = new RecordingTask();

    private Upstream upstream;
    private Script script;
    private DrivenReceiver receiver;

    protected abstract ReceiverType type();

    /** Called for each test, with an empty folder that is also where the node's relative paths start. */
    protected abstract Upstream upstream(Path folder) throws Exception;

    @BeforeEach
    final void planReceiver(@TempDir Path folder) throws Exception {
        upstream = upstream(folder);
        script = new Script(upstream);
        Planning planning = Planning.in(folder).withInterval(Duration.ofMillis(20));
        receiver = DrivenReceiver.of(
                Lines.receiver(planning, type(), upstream.keys()).plan(), task);
    }

    @AfterEach
    final void stopReceiver() throws IOException {
        try (Script last = script;
                DrivenReceiver first = receiver) {
            // Either is null where the set-up failed.
        }
    }

    @Test
    protected void everyRecordArrivesOnce() throws Exception {
        receiver.start();
        publish(script.next(200));

        assertAllArrive();
        assertThat(receiver.lines()).hasSize(200);
        assertThat(receiver.rejected()).isEmpty();
    }

    @Test
    protected void serverThatIsDownAtTheStartIsReportedAndWaitedFor() throws Exception {
        script.link().cut();
        receiver.start();
        Script.assertOneClearLine(task);

        script.link().restore();
        publish(script.next(20));

        assertAllArrive();
    }

    @Test
    protected void serverThatRestartsMidwayCostsNothing() throws Exception {
        Link link = script.link();
        startAndReadSome();
        publishInMidFlight();

        link.cut();
        upstream.disconnected();
        Script.assertOneClearLine(task);
        link.restore();
        publish(script.next(20));

        assertAllArrive();
    }

    @Test
    protected void badMessageIsOneDeadLetter() throws Exception {
        receiver.start();
        publish(Stream.of(script.next(3), List.of(upstream.badLine()), script.next(3))
                .flatMap(List::stream)
                .toList());

        assertAllArrive();
        Script.patiently().untilAsserted(() -> assertThat(receiver.rejected()).hasSize(1));
    }

    @Test
    protected void serverThatHangsForAWhileCostsNothing() throws Exception {
        Link link = script.link();
        startAndReadSome();

        link.stall();
        publish(script.next(100));
        Script.settled(link::bytesPassed);
        link.restore();

        assertAllArrive();
    }

    @Test
    protected void slowStreamHoldsTheServerBackInBoundedMemory() throws Exception {
        assumeTrue(upstream.canBeHeldBack(), "the protocol cannot make a peer wait");
        startAndReadSome();

        receiver.hold(true);
        publish(script.flood());
        long passed =
                Script.settled(() -> upstream.link().map(Link::bytesPassed).orElse(0L));
        assertThat(passed).as("bytes taken while the stream was held").isLessThan(upstream.mostBytesHeld());
        receiver.hold(false);

        assertAllArrive();
    }

    @Test
    protected void cleanStopRepeatsNothingAndTheNextRunGoesOn() throws Exception {
        startAndReadSome();
        // Acknowledgements may be on their way. A receiver that rewinds sends none, and may poll without end.
        if (!(receiver instanceof DrivenPoller)) {
            Script.settled(() -> upstream.link().map(Link::bytesPassed).orElse(0L));
        }

        receiver.close();
        upstream.disconnected();
        receiver.start();
        publish(script.next(20));

        assertAllArrive();
        assertThat(receiver.lines()).doesNotHaveDuplicates();
    }

    @Test
    protected void crashLosesNothingThatTheServerCanSendAgain() throws Exception {
        assumeTrue(upstream.redelivers(), "the server sends nothing twice");
        startAndReadSome();
        publishInMidFlight();

        receiver.crash();
        upstream.disconnected();
        receiver.start();
        publish(script.next(20));

        assertAllArrive();
    }

    @Test
    protected void messageWhoseAcknowledgementIsLostCountsOnceAndItsLaterTwinCountsToo() throws Exception {
        assumeTrue(upstream.awaitsAcknowledgements(), "the server awaits no acknowledgement");
        Link link = script.link();
        startAndReadSome();
        List<String> expected = new ArrayList<>(receiver.lines());
        List<String> lines = script.next(5);
        for (boolean crash : List.of(false, true)) {
            Script.settled(link::bytesPassed);
            ((TcpProxy) link).deafenServer();
            publishAndExpect(lines, expected);
            link.cut();
            if (crash) {
                Script.settled(link::bytesPassed);
                receiver.crash();
                receiver.start();
            }
            link.restore();
            publishAndExpect(lines, expected);
            publishAndExpect(script.next(1), expected);
        }
    }

    private void publishAndExpect(List<String> lines, List<String> expected) throws Exception {
        upstream.publish(lines);
        expected.addAll(lines);
        Script.patiently().until(() -> receiver.lines().size() >= expected.size());
        assertThat(receiver.lines()).isEqualTo(expected);
    }

    private void startAndReadSome() throws Exception {
        receiver.start();
        publish(script.next(20));
        assertAllArrive();
    }

    /** Returns once the first of many records has arrived, where the server can make up for a fault. */
    private void publishInMidFlight() {
        if (upstream.redelivers()) {
            int before = receiver.lines().size();
            publish(script.next(500));
            Script.patiently()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> receiver.lines().size() > before);
        }
    }

    private void publish(List<String> lines) {
        script.start(() -> upstream.publish(lines));
    }

    private void assertAllArrive() throws Exception {
        script.assertAllArrive(receiver::lines, task);
    }
}
