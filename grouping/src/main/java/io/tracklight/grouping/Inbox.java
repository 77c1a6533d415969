package io.tracklight.grouping;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.time.EventTimes;
import io.tracklight.time.Watermarks;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * The receiving end of a task's channels. It passes on only what belongs to the newest attempt and has no hole before
 * it, and lines markers up: once a channel has given its marker, what follows there waits until all have.
 *
 * @param <T> the tuple that a message came in
 */
public final class Inbox<T> {
    /** The task behind the inbox. */
    public interface Handler<T> {
        /** A new attempt begins: forget all, and restore that checkpoint (0 for none). */
        void start(long attempt, long checkpoint);

        void records(T tuple, Batch batch);

        /** Every channel has given this marker. */
        void checkpoint(long id);

        /** Event time has come this far on the channels, or they have all gone quiet, or no longer have. */
        void time(T tuple, long watermark, boolean quiet);

        /** Every channel has ended. */
        void end();

        /** A message of that attempt is missing. Nothing more is passed on until a later attempt starts. */
        void hole(long attempt, int channel);

        /** The tuple has been passed on or dropped. Called once for each. */
        void done(T tuple);
    }

    private static final class Channel {
        final int index;
        long nextSequence;
        boolean marked;

        Channel(int index) {
            this.index = index;
        }
    }

    private record Held<T>(Channel channel, T tuple, Message message) {}

    private final Map<Integer, Channel> channels = new HashMap<>();
    private final Handler<T> handler;
    private final Queue<Held<T>> held = new ArrayDeque<>();
    private final List<int[]> clocks;
    private Watermarks watermarks = new Watermarks(0, List.of());
    private long attempt;
    private boolean halted = true;
    private int marked;
    private int ended;

    /**
     * Takes the IDs of the tasks that send to this one.
     *
     * @param clocks those of them that have a say in event time, in groups that carry the same receivers' time
     */
    public Inbox(Collection<Integer> senders, Collection<List<Integer>> clocks, Handler<T> handler) {
        senders.forEach(sender -> channels.put(sender, new Channel(channels.size())));
        this.clocks = clocks.stream()
                .map(clock -> clock.stream()
                        .mapToInt(sender -> requireNonNull(channels.get(sender)).index)
                        .toArray())
                .toList();
        this.handler = handler;
    }

    public long attempt() {
        return attempt;
    }

    /** Whether the task is taking part in an attempt. */
    public boolean isRunning() {
        return !halted;
    }

    /** Drops all of the current attempt from now on. */
    public void halt() {
        halted = true;
        for (Held<T> dropped = held.poll(); dropped != null; dropped = held.poll()) {
            handler.done(dropped.tuple);
        }
    }

    public void receive(int sender, T tuple, Message message) {
        boolean opens = message.attempt() > attempt;
        if (opens) {
            reset(message.attempt());
        }
        Channel channel = requireNonNull(channels.get(sender));
        if (message.attempt() < attempt || halted) {
            handler.done(tuple);
        } else if (message.sequence() != channel.nextSequence++) {
            halt();
            handler.done(tuple);
            handler.hole(attempt, sender);
        } else {
            if (opens) {
                handler.start(attempt, message.value());
            }
            deliver(channel, tuple, message);
        }
    }

    private void reset(long newAttempt) {
        halt();
        attempt = newAttempt;
        halted = false;
        marked = 0;
        ended = 0;
        watermarks = new Watermarks(channels.size(), clocks);
        channels.replaceAll((sender, channel) -> new Channel(channel.index));
    }

    private void deliver(Channel channel, T tuple, Message message) {
        if (!halted && channel.marked && message.kind() != Message.Kind.HEARTBEAT) {
            held.add(new Held<>(channel, tuple, message));
            return;
        }
        try {
            if (halted) {
                return;
            }
            switch (message.kind()) {
                case START, HEARTBEAT -> {}
                case RECORDS -> handler.records(tuple, requireNonNull(message.batch()));
                case MARKER -> mark(channel, message.value());
                case WATERMARK, QUIET -> time(channel, tuple, message.value(), message.kind() == Message.Kind.QUIET);
                case END -> {
                    if (++ended == channels.size()) {
                        handler.end();
                    } else {
                        time(channel, tuple, EventTimes.NEVER, true);
                    }
                }
            }
        } finally {
            handler.done(tuple);
        }
    }

    private void time(Channel channel, T tuple, long watermark, boolean quiet) {
        if (watermarks.update(channel.index, watermark, quiet)) {
            handler.time(tuple, watermarks.watermark(), watermarks.isQuiet());
        }
    }

    private void mark(Channel channel, long checkpoint) {
        channel.marked = true;
        if (++marked < channels.size()) {
            return;
        }
        handler.checkpoint(checkpoint);
        marked = 0;
        channels.values().forEach(each -> each.marked = false);
        // The next checkpoint starts only after this one, so no marker is among these.
        for (Held<T> next = held.poll(); next != null; next = held.poll()) {
            deliver(next.channel, next.tuple, next.message);
        }
    }
}
