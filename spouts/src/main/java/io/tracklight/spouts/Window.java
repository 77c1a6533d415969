package io.tracklight.spouts;

import io.tracklight.grouping.Streams;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.util.HashSet;
import java.util.Set;

/**
 * Bounds what one receiver task has in flight, by Storm's acks. Storm's queues count tuples, whatever their size.
 *
 * <p>A tuple that times out is never sent again: a slow destination looks the same as a loss, and a loss shows as a
 * hole anyway. It keeps its place until a checkpoint proves it delivered, or a rewind makes it void.
 */
final class Window {
    /** The tuples that one batch was split into; their message ID. */
    static final class Flight {
        private final long weight;
        private final long afterMarker;
        private int tuples;

        private Flight(long weight, long afterMarker) {
            this.weight = weight;
            this.afterMarker = afterMarker;
        }

        void addTuple() {
            tuples++;
        }
    }

    private static final int FEWEST_BATCHES = 2;
    private static final int MOST_BATCHES = 32;
    private static final long MOST_BYTES = 16 << 20;

    private final int mostBatches;
    private final long mostBytes;
    private final Set<Flight> flights = new HashSet<>();
    private long bytes;
    private boolean full;

    Window(int mostBatches, long mostBytes) {
        this.mostBatches = mostBatches;
        this.mostBytes = mostBytes;
    }

    /** Every task may ack each batch, and an acker whose queue is full makes them all wait. */
    static Window of(Plan plan) {
        int tasks = plan.nodes().stream().mapToInt(PlannedNode::parallelism).sum();
        int batches = Streams.QUEUE_TUPLES / 2 / tasks;
        return new Window(Math.max(FEWEST_BATCHES, Math.min(batches, MOST_BATCHES)), MOST_BYTES);
    }

    /** Counts a batch that leaves after that marker, or before the first if it is 0. */
    Flight launch(long weight, long afterMarker) {
        Flight flight = new Flight(weight, afterMarker);
        flights.add(flight);
        bytes += weight;
        full = flights.size() >= mostBatches || bytes >= mostBytes;
        return flight;
    }

    void acked(Flight flight) {
        if (--flight.tuples == 0) {
            land(flight);
        }
    }

    /** Whether the batch still takes up room. */
    boolean holds(Flight flight) {
        return flights.contains(flight);
    }

    /** All that left before that marker has been delivered, or is void. */
    void releaseBefore(long marker) {
        flights.stream().filter(flight -> flight.afterMarker < marker).toList().forEach(this::land);
    }

    private void land(Flight flight) {
        if (flights.remove(flight)) {
            bytes -= flight.weight;
            full &= isPastHalf();
        }
    }

    /** Once full it stays so until half is free, so that threads take turns in long stretches. */
    boolean isFull() {
        return full;
    }

    boolean isPastHalf() {
        return flights.size() > mostBatches / 2 || bytes > mostBytes / 2;
    }
}
