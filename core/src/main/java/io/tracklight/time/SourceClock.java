package io.tracklight.time;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Schema;
import io.tracklight.node.Internal;
import io.tracklight.node.StoredVersion;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The watermark of one receiver task: the least, over its partitions, of the latest time less the allowed lateness.
 *
 * <p>A partition that has gone quiet moves on with the clock, or with the partitions that have not. Each such advance is
 * written to the {@link Log} first, with the count of records before it, so that a replay makes it at the same place.
 */
@Internal
public final class SourceClock {
    /** How long a partition is silent before it counts as quiet, and how often it then moves on. */
    static final long QUIET_MILLIS = 1000;

    private static final int VERSION = 1;

    /** Keeps each partition's recent advances where the next attempt finds them. */
    public interface Log {
        /** Nothing where none has been written. */
        byte[] read(long partition) throws IOException;

        void write(long partition, byte[] advances) throws IOException;
    }

    private record Advance(long afterRecords, long watermark) {}

    private static final class Partition {
        final long id;
        /** All that may be replayed; those from {@code replayed} on are still ahead. */
        final List<Advance> advances = new ArrayList<>();

        int replayed;
        long records;
        long watermark = EventTimes.NEVER;
        long latest = EventTimes.NEVER;
        long heardMillis;
        long watermarkWhenHeard = EventTimes.NEVER;
        boolean quiet;

        Partition(long id) {
            this.id = id;
        }

        void replay() {
            while (replayed < advances.size() && advances.get(replayed).afterRecords <= records) {
                watermark = Math.max(watermark, advances.get(replayed++).watermark);
            }
        }
    }

    private final EventTimes times;
    private final long lateness;
    private final Log log;
    private final long ownPartition;
    /** What all the node's tasks had saved. It is saved again until a task takes the partition up. */
    private final Map<Long, Partition> untouched = new HashMap<>();

    private final Map<Long, Partition> partitions = new HashMap<>();
    private long advancedMillis;

    /**
     * Goes on from a checkpoint.
     *
     * @param saved from {@link #save()} of every task of the node
     */
    public SourceClock(Schema schema, int taskIndex, Collection<byte[]> saved, Log log) {
        this.times = new EventTimes(schema);
        this.lateness =
                EventTimes.micros(Objects.requireNonNullElse(schema.time().allowedLateness(), Duration.ZERO));
        this.log = log;
        this.ownPartition = taskIndex;
        for (byte[] bytes : saved) {
            for (Partition partition : read(bytes)) {
                untouched.merge(partition.id, partition, SourceClock::later);
            }
        }
    }

    private static Partition later(Partition a, Partition b) {
        return a.records > b.records || (a.records == b.records && a.watermark > b.watermark) ? a : b;
    }

    /**
     * Gives each record the watermark of its partition.
     *
     * @param partitioned whether each source is a partition; otherwise all of the task's input has one order
     */
    public Batch stamp(Batch batch, boolean partitioned, long nowMillis) throws IOException {
        long[] watermarks = new long[batch.size()];
        Partition partition = null;
        for (int row = 0; row < watermarks.length; row++) {
            long id = partitioned ? batch.origins().sources()[batch.origin(row)].identity() : ownPartition;
            if (partition == null || partition.id != id) {
                partition = partition(id, nowMillis);
            }
            if (times.has(batch, row) && !times.isTooFarAhead(batch, row)) {
                partition.latest = Math.max(partition.latest, times.of(batch, row));
                partition.watermark = Math.max(partition.watermark, partition.latest - lateness);
            }
            watermarks[row] = partition.watermark;
            partition.records++;
            partition.replay();
            hear(partition, nowMillis);
        }
        return batch.withWatermarks(watermarks);
    }

    private static void hear(Partition partition, long nowMillis) {
        partition.heardMillis = nowMillis;
        partition.watermarkWhenHeard = partition.watermark;
        partition.quiet = false;
    }

    private Partition partition(long id, long nowMillis) throws IOException {
        Partition partition = partitions.get(id);
        if (partition == null) {
            byte[] logged = log.read(id);
            partition = Objects.requireNonNullElseGet(untouched.remove(id), () -> new Partition(id));
            if (logged.length > 0) {
                for (BytesReader in = open(logged); in.hasMore(); ) {
                    partition.advances.add(new Advance(in.readLong(), in.readLong()));
                }
            }
            partition.replay();
            hear(partition, nowMillis);
            partitions.put(id, partition);
        }
        return partition;
    }

    /** After a poll of an input with one order, in which more is or is not waiting. */
    public void polled(boolean waiting, long nowMillis) throws IOException {
        polled(Map.of(ownPartition, waiting), nowMillis);
    }

    /** After a poll; takes each of the task's partitions, and whether more is waiting there. */
    public void polled(Map<Long, Boolean> waiting, long nowMillis) throws IOException {
        for (Map.Entry<Long, Boolean> each : waiting.entrySet()) {
            Partition partition = partition(each.getKey(), nowMillis);
            if (each.getValue()) {
                hear(partition, nowMillis);
            }
            partition.quiet = nowMillis - partition.heardMillis >= QUIET_MILLIS;
        }
        if (nowMillis - advancedMillis >= QUIET_MILLIS
                && partitions.values().stream().anyMatch(each -> each.quiet)) {
            advancedMillis = nowMillis;
            long target = quietTarget(nowMillis);
            for (Partition partition : partitions.values()) {
                if (partition.quiet && partition.watermark < target) {
                    advance(partition, target);
                }
            }
        }
    }

    private long quietTarget(long nowMillis) {
        OptionalLong leastActive = partitions.values().stream()
                .filter(partition -> !partition.quiet)
                .mapToLong(partition -> partition.watermark)
                .min();
        return leastActive.orElseGet(() -> partitions.values().stream()
                .filter(partition -> partition.watermarkWhenHeard != EventTimes.NEVER)
                .mapToLong(partition ->
                        partition.watermarkWhenHeard + 1000 * (nowMillis - partition.heardMillis - QUIET_MILLIS))
                .max()
                .orElse(EventTimes.NEVER));
    }

    private void advance(Partition partition, long watermark) throws IOException {
        // Those still ahead belong to records that have not come back, and the last may be at this very place.
        partition.advances.removeIf(advance -> advance.afterRecords >= partition.records);
        partition.advances.add(new Advance(partition.records, watermark));
        partition.replayed = partition.advances.size();
        Bytes out = new Bytes(64);
        out.appendInt(VERSION);
        for (Advance advance : partition.advances) {
            out.appendLong(advance.afterRecords);
            out.appendLong(advance.watermark);
        }
        log.write(partition.id, out.toArray());
        partition.watermark = watermark;
    }

    /**
     * The input has ended, so nothing late can come: time moves on to the latest record of any partition, and the task
     * counts as quiet.
     */
    public void end() throws IOException {
        long latest = partitions.values().stream()
                .mapToLong(partition -> partition.latest)
                .max()
                .orElse(EventTimes.NEVER);
        for (Partition partition : partitions.values()) {
            partition.quiet = true;
            if (partition.watermark < latest) {
                advance(partition, latest);
            }
        }
    }

    /** No record that is not late will come with an earlier time. */
    public long watermark() {
        long least = partitions.isEmpty() ? EventTimes.NEVER : Long.MAX_VALUE;
        for (Partition partition : partitions.values()) {
            least = Math.min(least, partition.watermark);
        }
        return least;
    }

    /** Whether nothing is coming in, so that this task should hold back no other. */
    public boolean isQuiet() {
        return partitions.values().stream().allMatch(partition -> partition.quiet);
    }

    public byte[] save() {
        Bytes out = new Bytes(64);
        out.appendInt(VERSION);
        Stream.concat(partitions.values().stream(), untouched.values().stream()).forEach(partition -> {
            out.appendLong(partition.id);
            out.appendLong(partition.records);
            out.appendLong(partition.watermark);
            out.appendLong(partition.latest);
        });
        return out.toArray();
    }

    /** No checkpoint before the one that holds this will be restored any more. */
    public void forgetBefore(byte[] saved) {
        for (Partition then : read(saved)) {
            Partition partition = partitions.get(then.id);
            if (partition != null) {
                int before = partition.advances.size();
                partition.advances.removeIf(advance -> advance.afterRecords < then.records);
                partition.replayed -= before - partition.advances.size();
            }
        }
    }

    private static List<Partition> read(byte[] saved) {
        List<Partition> read = new ArrayList<>();
        for (BytesReader in = open(saved); in.hasMore(); ) {
            Partition partition = new Partition(in.readLong());
            partition.records = in.readLong();
            partition.watermark = in.readLong();
            partition.latest = in.readLong();
            read.add(partition);
        }
        return read;
    }

    private static BytesReader open(byte[] stored) {
        return StoredVersion.check(new BytesReader(stored), VERSION, "clock");
    }
}
