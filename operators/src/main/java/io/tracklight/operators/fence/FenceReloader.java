package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Hash;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.Rejects;
import io.tracklight.node.Spec;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.StreamDecoder;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.fence.source.FenceSet;
import io.tracklight.operators.fence.source.LiveSource;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The receiver that a node with a live {@code connection} brings along. Whenever the source holds other fences than were
 * last sent, it sends them all in one record. It needs no journal: a set takes effect only at a checkpoint, which stores it.
 */
final class FenceReloader implements Receiver {
    static final Spec SPEC = new Spec("FenceReloader", "receiver", "Reloads the fences of a node.", "", List.of());

    private static final int VERSION = 1;
    private static final String POSITION = "fences";
    private static final Source SOURCE = Source.of("fences", "set of fences");

    /** What is remembered of a set. */
    private record Summary(long hash, int count, byte[] fingerprints) {}

    private record Update(Summary summary, byte[] fences) {}

    /** The records are made here, so there is nothing to decode. */
    private record Sets(Schema schema) implements Reading {
        @Override
        public List<FieldType> decodedTypes() {
            return List.of(FieldType.LONGBINARY);
        }

        @Override
        public Batch complete(Batch decoded, Rejects rejects) {
            return decoded;
        }

        @Override
        public StreamDecoder stream(Source from, byte @Nullable [] saved) {
            throw new UnsupportedOperationException();
        }

        @Override
        public MessageDecoder messages() {
            throw new UnsupportedOperationException();
        }
    }

    private final LiveSource source;
    private final FenceAttributes attributes;
    private final TaskContext task;
    private final LiveSource.Watch watch;
    private final Thread watcher = new Thread(this::keepLooking, "tracklight-fences");
    private final AtomicReference<@Nullable Update> update = new AtomicReference<>();
    private @Nullable Summary sent;

    /** The last sound set; the watcher's own. */
    private @Nullable Summary seen;

    private volatile boolean looked;
    private volatile @Nullable NodeFailure failure;

    private FenceReloader(LiveSource source, FenceAttributes attributes, TaskContext task, byte @Nullable [] position) {
        this.source = source;
        this.attributes = attributes;
        this.task = task;
        watch = source.watch();
        if (position != null) {
            BytesReader in = StoredVersion.check(new BytesReader(position), VERSION, "fence source");
            sent = new Summary(in.readLong(), in.readInt(), in.readBlock());
            seen = sent;
        }
    }

    static ReceiverPlan plan(LiveSource source, FenceAttributes attributes) {
        return new ReceiverPlan.Rewinding(
                new Sets(Schema.of(new Field("fences", FieldType.LONGBINARY))),
                1,
                true,
                (task, positions) -> new FenceReloader(source, attributes, task, positions.get(POSITION)));
    }

    @Override
    public Progress poll(Intake intake) {
        if (watcher.getState() == Thread.State.NEW) {
            watcher.setDaemon(true);
            watcher.start();
        }
        boolean settled = looked;
        NodeFailure fatal = failure;
        if (fatal != null) {
            throw fatal;
        }
        Update next = update.getAndSet(null);
        if (next == null) {
            return settled && task.once() ? Progress.FINISHED : Progress.IDLE;
        }
        sent = next.summary();
        intake.column(0).setValue(intake.row(), next.fences());
        intake.accept(SOURCE, 0, 0, new byte[0], 0, 0);
        return Progress.MORE;
    }

    private void keepLooking() {
        Backoff backoff = new Backoff();
        try (watch) {
            while (true) {
                look();
                long period = source.period().toMillis();
                Thread.sleep(looked ? period : Math.min(period, backoff.nextMillis()));
            }
        } catch (InterruptedException | IOException closed) {
            // Nobody waits for more.
        } catch (RuntimeException | OutOfMemoryError e) {
            failure = new NodeFailure("cannot load the fences: " + Causes.of(e), e);
        }
    }

    private void look() throws InterruptedException {
        try {
            watch.look(task::warn).ifPresent(this::offer);
        } catch (IOException | NodeFailure e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            } else if (seen != null) {
                task.warn("the fences stay as they were: " + Causes.of(e));
            } else if (task.once()) {
                failure = new NodeFailure("cannot load the fences: " + Causes.of(e), e);
            } else {
                task.warn("records wait, as there are no fences yet: " + Causes.of(e));
            }
        }
        looked = seen != null;
    }

    private void offer(FenceSet set) {
        attributes.misfit(set.fences()).ifPresent(misfit -> {
            throw new NodeFailure(misfit);
        });
        RecordNumbers numbers = new RecordNumbers(set);
        byte[] fences = FenceCodec.encode(set.fences());
        Summary summary =
                new Summary(Hash.of(fences, 0, fences.length), set.fences().size(), numbers.fingerprints());
        if (seen == null || seen.hash() != summary.hash()) {
            numbers.requireSameFences(seen == null ? new byte[0] : seen.fingerprints());
            seen = summary;
            update.set(new Update(summary, fences));
        }
    }

    @Override
    public long lag() {
        return looked && update.get() == null ? 0 : 1;
    }

    @Override
    public Map<String, byte[]> positions() {
        if (sent == null) {
            return Map.of();
        }
        Bytes out = new Bytes(0);
        out.appendInt(VERSION);
        out.appendLong(sent.hash());
        out.appendInt(sent.count());
        out.appendBlock(sent.fingerprints());
        return Map.of(POSITION, out.toArray());
    }

    @Override
    public Map<String, String> describePositions() {
        return sent == null ? Map.of() : Map.of(POSITION, sent.count() + " loaded");
    }

    @Override
    public void close() throws IOException {
        watcher.interrupt();
        watch.close();
    }
}
