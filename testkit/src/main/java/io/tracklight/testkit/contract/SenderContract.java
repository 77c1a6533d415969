package io.tracklight.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every sender promises. A subclass names the node and its server. */
@Timeout(180)
@SuppressWarnings("NullAway.Init") // Set before each test.
public abstract class SenderContract {
    private static final int BATCH = 25;

    /** Knows the port of a node that listens. */
    protected final RecordingTask task = new RecordingTask();

    private final AtomicLong handedOver = new AtomicLong();
    private Downstream downstream;
    private Script script;
    private SenderPlan plan;
    private DrivenSender sender;

    protected abstract SenderType type();

    /** Called for each test, with an empty folder that is also where the node's relative paths start. */
    protected abstract Downstream downstream(Path folder) throws Exception;

    /** Called each time the node has been started, for a destination that must connect to it. */
    protected void started() throws Exception {}

    @BeforeEach
    final void planSender(@TempDir Path folder) throws Exception {
        downstream = downstream(folder);
        script = new Script(downstream);
        plan = Lines.sender(Planning.in(folder), type(), downstream.keys()).plan();
        sender = new DrivenSender(plan, task);
    }

    @AfterEach
    final void stopSender() throws IOException {
        try (Script last = script;
                DrivenSender first = sender) {
            // Either is null where the set-up failed.
        }
    }

    @Test
    protected void everyRecordArrivesOnce() throws Exception {
        start();
        deliver(script.next(200));

        assertAllArrive();
        assertThat(downstream.received()).hasSize(200);
        assertThat(sender.rejected()).isEmpty();
    }

    @Test
    protected void serverThatIsDownAtTheStartIsReportedAndWaitedFor() throws Exception {
        script.link().cut();
        start();
        deliver(script.next(20));
        Script.assertOneClearLine(task);

        script.link().restore();

        assertAllArrive();
    }

    @Test
    protected void serverThatRestartsMidwayCostsNothing() throws Exception {
        Link link = script.link();
        startAndDeliverSome();

        if (plan.confirms()) {
            link.stall();
            deliver(script.next(100));
        }
        Script.settled(link::bytesPassed);
        link.cut();
        Script.settled(link::bytesPassed);
        deliver(script.next(20));
        Script.assertOneClearLine(task);
        link.restore();

        assertAllArrive();
    }

    @Test
    protected void refusedRecordIsOneDeadLetter() throws Exception {
        Optional<String> refused = downstream.refusedValue();
        assumeTrue(refused.isPresent(), "the destination refuses nothing");
        start();
        deliver(Stream.of(script.next(3), List.of("bad," + refused.orElseThrow()), script.next(3))
                .flatMap(List::stream)
                .toList());

        assertAllArrive();
        assertThat(sender.rejected())
                .extracting(RecordingOutput.Rejected::place)
                .containsExactly("test line 4");
    }

    @Test
    protected void slowServerHoldsTheStreamBackInBoundedMemory() throws Exception {
        Link link = script.link();
        startAndDeliverSome();

        link.stall();
        deliver(script.flood());
        assertThat(Script.settled(handedOver::get))
                .as("bytes taken while the server took none")
                .isLessThan(downstream.mostBytesHeld());
        link.restore();

        assertAllArrive();
    }

    @Test
    protected void cleanStopDeliversAllAndTheNextRunGoesOn() throws Exception {
        start();
        deliver(script.next(100));
        script.start(sender::close);
        assertAllArrive();

        startAndDeliverSome();

        assertThat(downstream.received()).hasSize(120);
    }

    private void start() throws Exception {
        sender.start();
        started();
    }

    private void startAndDeliverSome() throws Exception {
        start();
        deliver(script.next(20));
        assertAllArrive();
    }

    private void deliver(List<String> lines) {
        script.start(() -> {
            for (int from = 0; from < lines.size(); from += BATCH) {
                List<String> batch = lines.subList(from, Math.min(from + BATCH, lines.size()));
                sender.send(batch);
                handedOver.addAndGet(batch.stream().mapToLong(String::length).sum());
            }
            sender.checkpoint();
        });
    }

    private void assertAllArrive() throws Exception {
        script.assertAllArrive(downstream::received, task);
    }
}
