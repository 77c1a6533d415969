package io.tracklight.spouts;

import static java.util.Objects.requireNonNull;

import io.tracklight.grouping.Streams;
import io.tracklight.plan.PlanSource;
import io.tracklight.runtime.Task;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.jspecify.annotations.Nullable;

/** The Storm component of any receiver. Its ID names the node. */
public final class ReceiverSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    /** Storm's own wait between deactivating a topology and killing it, unless the user gives another. */
    private static final long LAST_CHECKPOINT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final PlanSource source;
    private final List<String> streams;
    private transient @Nullable Running running;

    private record Running(
            Task task, ReceiverDriver driver, @Nullable Coordinator coordinator) {}

    public ReceiverSpout(PlanSource source, List<String> streams) {
        this.source = source;
        this.streams = List.copyOf(streams);
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        Task task = new Task(source, conf, context, collector);
        boolean first = task.taskIndex() == 0
                && task.node() == task.worker().plan().nodes().get(0);
        Coordinator coordinator = first ? new Coordinator(task) : null;
        running = new Running(task, new ReceiverDriver(task, collector), coordinator);
        if (coordinator != null) {
            coordinator.start();
        }
    }

    private ReceiverDriver driver() {
        return requireNonNull(running).driver;
    }

    @Override
    public void nextTuple() {
        driver().step();
    }

    @Override
    public void ack(Object messageId) {
        driver().acked((Window.Flight) messageId);
    }

    @Override
    public void fail(Object messageId) {
        driver().timedOut((Window.Flight) messageId);
    }

    /** {@code storm kill} and {@code rebalance} deactivate first, so a last checkpoint here spares the next run a replay. */
    @Override
    public void deactivate() {
        driver().deactivate();
        long deadline = System.nanoTime() + LAST_CHECKPOINT_NANOS;
        while (!driver().isComplete()
                && System.nanoTime() - deadline < 0
                && !Thread.currentThread().isInterrupted()) {
            driver().step();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    @Override
    public void activate() {
        driver().activate();
    }

    @Override
    public void close() {
        Running closing = running;
        if (closing != null) {
            closing.task.close(() -> {
                try (Coordinator coordinator = closing.coordinator) {
                    closing.driver.close();
                }
            });
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(streams, declarer);
    }
}
