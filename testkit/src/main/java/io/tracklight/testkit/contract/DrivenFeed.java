package io.tracklight.testkit.contract;

import io.tracklight.data.Source;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.Messages;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.StreamDecoder;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.RecordingOutput;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a feed into a stand-in for the journal, which decodes at once and knows what has been synced. */
final class DrivenFeed implements DrivenReceiver {
    private final ReceiverPlan.Journalled plan;
    private final TaskContext task;
    private final Harvest harvest;
    private final Intake intake;
    private final MessageDecoder messages;
    private final List<Long> identities = new ArrayList<>();
    private int safeIdentities;
    private long place;
    private boolean held;
    private boolean finished;
    private @Nullable Entrance entrance;
    private @Nullable Feed feed;
    private volatile @Nullable NodeFailure failure;

    /** One run's inlet. */
    private final class Entrance implements Inlet {
        @Override
        public Connection connect(String peer) {
            StreamDecoder decoder = plan.reading().stream(Source.of(peer, peer + " line"), null);
            return new Connection() {
                @Override
                public void write(byte[] bytes, int from, int length) throws IOException {
                    append(() -> {
                        decoder.feed(bytes, from, length);
                        drain(decoder);
                    });
                }

                @Override
                public void end(boolean clean) throws IOException {
                    append(() -> {
                        decoder.end(clean);
                        drain(decoder);
                    });
                }
            };
        }

        private void drain(StreamDecoder decoder) {
            while (decoder.drain(intake)) {
                harvest.take(intake);
            }
        }

        @Override
        public void message(String peer, Map<String, String> attributes, byte[] bytes, int from, int length)
                throws IOException {
            append(() -> messages.decode(
                    Source.of(peer, peer + " message"), ++place, attributes, bytes, from, length, intake));
        }

        @Override
        public void messages(Messages batch) throws IOException {
            for (int i = 0; i < batch.count(); i++) {
                synchronized (DrivenFeed.this) {
                    message(
                            batch.peer(i),
                            batch.attributes(i),
                            batch.buffer().array(),
                            batch.start(i),
                            batch.length(i));
                    remember(batch.identity(i));
                }
            }
        }

        @Override
        public void reject(String peer, String reason, byte[] message, long identity) throws IOException {
            append(() -> {
                intake.reject(Source.of(peer, peer + " message"), ++place, 0, message, 0, message.length, reason, "");
                remember(identity);
            });
        }

        private void remember(long identity) {
            if (identity != NO_IDENTITY) {
                identities.add(identity);
            }
        }

        @Override
        public long[] lastIdentities() {
            synchronized (DrivenFeed.this) {
                return identities.stream().mapToLong(Long::longValue).toArray();
            }
        }

        private void append(Runnable decoding) throws InterruptedIOException {
            synchronized (DrivenFeed.this) {
                try {
                    while (held && entrance == this) {
                        DrivenFeed.this.wait();
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("interrupted while the journal was full");
                }
                requireOpen();
                intake.takenInAt(System.currentTimeMillis());
                decoding.run();
                harvest.take(intake);
            }
        }

        private void requireOpen() throws InterruptedIOException {
            if (entrance != this) {
                throw new InterruptedIOException("the run has stopped");
            }
        }

        @Override
        public void sync() throws IOException {
            synchronized (DrivenFeed.this) {
                requireOpen();
                makeSafe();
            }
        }

        @Override
        public boolean isFull() {
            synchronized (DrivenFeed.this) {
                return held;
            }
        }

        @Override
        public void finish() {
            synchronized (DrivenFeed.this) {
                finished = true;
            }
        }

        @Override
        public void fail(NodeFailure cause) {
            failure = cause;
        }
    }

    DrivenFeed(ReceiverPlan.Journalled plan, TaskContext task) {
        this.plan = plan;
        this.task = task;
        harvest = new Harvest(plan.reading());
        intake = harvest.newIntake();
        messages = plan.reading().messages();
    }

    @Override
    public DrivenReceiver start() throws IOException {
        Entrance opened = new Entrance();
        synchronized (this) {
            entrance = opened;
            finished = false;
        }
        feed = plan.factory().start(task, opened);
        return this;
    }

    @Override
    public synchronized void hold(boolean isHeld) {
        held = isHeld;
        notifyAll();
    }

    @Override
    public void crash() throws IOException {
        synchronized (this) {
            shut();
            harvest.forgetUnsafe();
            identities.subList(safeIdentities, identities.size()).clear();
        }
        close();
    }

    private synchronized void makeSafe() {
        harvest.makeSafe();
        safeIdentities = identities.size();
    }

    private synchronized void shut() {
        entrance = null;
        notifyAll();
    }

    @Override
    public synchronized boolean isFinished() {
        return finished;
    }

    @Override
    public List<String> lines() {
        NodeFailure cause = failure;
        if (cause != null) {
            throw cause;
        }
        return harvest.lines();
    }

    @Override
    public List<RecordingOutput.Rejected> rejected() {
        return harvest.rejected();
    }

    @Override
    public void close() throws IOException {
        try (Feed closing = feed) {
            feed = null;
        } finally {
            shut();
            makeSafe();
        }
    }
}
