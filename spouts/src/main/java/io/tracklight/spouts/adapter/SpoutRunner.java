package io.tracklight.spouts.adapter;

import static java.util.Objects.requireNonNull;

import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.jspecify.annotations.Nullable;

/**
 * Does for a user's spout what Storm's executor would, on one thread of its own. The spout is opened once, and is active
 * for as long as each {@link Feed} lasts.
 */
public final class SpoutRunner implements Feed.Factory, Closeable {
    private static final long PATIENCE_SECONDS = 5;
    private static final long BUSY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final IRichSpout spout;
    private final Map<String, Object> conf;
    private final TopologyContext context;
    private final TupleMessages messages;
    private final ExecutorService thread;

    private boolean opened;
    private volatile @Nullable Activation current;
    private volatile long emitNanos;
    private volatile @Nullable Throwable failure;

    SpoutRunner(IRichSpout spout, Map<String, Object> conf, TopologyContext context, TupleMessages messages) {
        this.spout = spout;
        this.conf = conf;
        this.context = context;
        this.messages = messages;
        thread = Executors.newSingleThreadExecutor(work -> {
            Thread made = new Thread(work, "tracklight-spout-" + context.getThisComponentId());
            made.setDaemon(true);
            return made;
        });
    }

    @Override
    public Feed start(TaskContext task, Inlet inlet) {
        Activation activation = new Activation(task, new TupleJournal(task, inlet));
        thread.execute(activation::run);
        return activation;
    }

    /** Throws what has escaped the spout. Storm then restarts the worker, which is what a spout that throws counts on. */
    public void rethrowFailure() {
        Throwable escaped = failure;
        if (escaped != null) {
            throw new IllegalStateException("the spout of `" + context.getThisComponentId() + "` has failed", escaped);
        }
    }

    private final class Activation implements Feed {
        private final TaskContext task;
        private final TupleJournal journal;
        private final CountDownLatch over = new CountDownLatch(1);
        private volatile boolean active = true;

        Activation(TaskContext task, TupleJournal journal) {
            this.task = task;
            this.journal = journal;
        }

        void run() {
            current = this;
            try (journal) {
                if (!opened) {
                    spout.open(conf, context, new SpoutOutputCollector(new Collector()));
                    opened = true;
                }
                spout.activate();
                while (active) {
                    next();
                }
                // Acked first, so that the spout can commit how far it has come.
                journal.flush();
                journal.takeSafe().forEach(spout::ack);
                journal.takeUnsafe().forEach(spout::fail);
                spout.deactivate();
            } catch (RuntimeException | Error e) {
                failure = e;
            } finally {
                over.countDown();
            }
        }

        private void next() {
            long before = emitNanos;
            spout.nextTuple();
            journal.takeSafe().forEach(spout::ack);
            if (emitNanos == before) {
                boolean busy = System.nanoTime() - before < BUSY_NANOS;
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(busy ? 1 : 10));
            }
        }

        @Override
        public void close() {
            active = false;
            try (journal) {
                if (!over.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                    task.warn("stopping without the spout's last tuples, which stay unacked");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private final class Collector implements ISpoutOutputCollector {
        @Override
        public List<Integer> emit(String stream, List<Object> values, @Nullable Object messageId) {
            requireNonNull(current).journal.add(messages.of(stream, values), messageId);
            emitNanos = System.nanoTime();
            return List.of(context.getThisTaskId());
        }

        @Override
        public void emitDirect(int taskId, String stream, List<Object> values, @Nullable Object messageId) {
            emit(stream, values, messageId);
        }

        @Override
        public long getPendingCount() {
            return requireNonNull(current).journal.pending();
        }

        @Override
        public void flush() {}

        @Override
        public void reportError(Throwable error) {
            requireNonNull(current).task.warn("the spout reports: " + error);
        }
    }

    /** Call it after the last feed has been closed. */
    @Override
    public void close() {
        thread.execute(() -> {
            if (opened) {
                spout.close();
            }
        });
        thread.shutdown();
        try {
            if (!thread.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                thread.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
