package io.tracklight.spouts;

import io.tracklight.data.Batch;
import io.tracklight.grouping.Outbox;
import io.tracklight.node.Receiver;
import io.tracklight.runtime.Task;
import io.tracklight.state.StateFolder;
import io.tracklight.state.checkpoint.Positions;
import io.tracklight.store.Store;
import io.tracklight.time.EventTimes;
import io.tracklight.time.SourceClock;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Keeps one attempt's event time for a receiver that feeds a node which follows it. */
final class Timekeeper implements SourceClock.Log {
    private final Task task;
    private final Store store;
    private final SourceClock clock;
    private final Lead lead;
    private long announced = EventTimes.NEVER;
    private boolean announcedQuiet;

    Timekeeper(Task task, long attempt, Map<String, byte[]> positions) {
        this.task = task;
        this.lead = new Lead(task, attempt);
        this.store = task.worker().store();
        List<byte[]> saved = positions.entrySet().stream()
                .filter(position -> position.getKey().startsWith(Positions.CLOCK_PREFIX))
                .map(Map.Entry::getValue)
                .toList();
        clock = new SourceClock(task.node().output(), task.taskIndex(), saved, this);
    }

    Batch stamp(Batch batch, Receiver receiver) throws IOException {
        Batch stamped = clock.stamp(batch, receiver.isPartitioned(), nowMillis());
        lead.sent(clock.watermark(), batch.weight());
        return stamped;
    }

    /** Whether the receiver is so far ahead of another that it must read nothing for now. */
    boolean isTooFarAhead() throws IOException {
        return lead.mustWait();
    }

    /** Tells the nodes downstream if time has moved since the last poll. */
    void polled(Receiver receiver, boolean idle, Outbox outbox, Outbox.Emitter emitter) throws IOException {
        if (receiver.isPartitioned()) {
            Optional<Map<Long, Boolean>> partitions = receiver.waitingPartitions();
            if (partitions.isEmpty()) {
                return;
            }
            clock.polled(partitions.get(), nowMillis());
        } else {
            clock.polled(!idle || receiver.lag() > 0, nowMillis());
        }
        announce(outbox, emitter);
    }

    /** Before the end of the input, so that the last timers fire and this task holds back no other. */
    void end(Outbox outbox, Outbox.Emitter emitter) throws IOException {
        clock.end();
        announce(outbox, emitter);
    }

    private void announce(Outbox outbox, Outbox.Emitter emitter) throws IOException {
        if (clock.watermark() > announced || clock.isQuiet() != announcedQuiet) {
            announced = Math.max(announced, clock.watermark());
            announcedQuiet = clock.isQuiet();
            outbox.signalTime(announced, announcedQuiet, emitter);
        }
        lead.reached(announced, announcedQuiet);
    }

    private static long nowMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    void addTo(Map<String, byte[]> positions) {
        positions.put(Positions.CLOCK_PREFIX + task.taskIndex(), clock.save());
    }

    void forgetBefore(Map<String, byte[]> positions) {
        byte[] saved = positions.get(Positions.CLOCK_PREFIX + task.taskIndex());
        if (saved != null) {
            clock.forgetBefore(saved);
        }
    }

    @Override
    public byte[] read(long partition) throws IOException {
        try {
            return store.get(StateFolder.clock(task.nodeName(), partition));
        } catch (NoSuchFileException neverQuiet) {
            return new byte[0];
        }
    }

    @Override
    public void write(long partition, byte[] advances) throws IOException {
        store.put(StateFolder.clock(task.nodeName(), partition), advances, false);
    }
}
