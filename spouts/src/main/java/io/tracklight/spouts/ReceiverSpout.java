package io.tracklight.spouts;

import static java.util.Objects.requireNonNull;

import io.tracklight.grouping.Streams;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.plan.PlanSource;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.Task;
import io.tracklight.spouts.adapter.HostedSpout;
import io.tracklight.spouts.adapter.SpoutRunner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/** The Storm component of any receiver. Its ID names the node. */
public final class ReceiverSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    /** Storm's own wait between deactivating a topology and killing it, unless the user gives another. */
    private static final long LAST_CHECKPOINT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final PlanSource source;
    private final List<String> streams;
    private final @Nullable HostedSpout hosted;
    private final boolean feedsUsersBolts;
    private transient @Nullable Running running;
    private transient boolean owesLastCheckpoint;

    private record Running(
            Task task,
            ReceiverDriver driver,
            @Nullable Coordinator coordinator,
            @Nullable SpoutRunner guest) {}

    /**
     * Takes what the component carries to its worker.
     *
     * @param hosted the user's spout, for a {@code SpoutReceiver}
     * @param feedsUsersBolts whether the model has a {@code BoltSender}
     */
    public ReceiverSpout(
            PlanSource source, List<String> streams, @Nullable HostedSpout hosted, boolean feedsUsersBolts) {
        this.hosted = hosted;
        this.feedsUsersBolts = feedsUsersBolts;
        this.source = source;
        this.streams = List.copyOf(streams);
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        Task task = new Task(source, conf, context, collector);
        boolean first = task.taskIndex() == 0
                && task.node() == task.worker().plan().nodes().get(0);
        Coordinator coordinator = first ? new Coordinator(task) : null;
        ReceiverPlan plan = ((PlannedNode.Receiving) task.node()).plan();
        SpoutRunner guest = hosted == null ? null : hosted.runner(task.node(), conf, context);
        if (guest != null) {
            plan = new ReceiverPlan.Journalled(plan.reading(), guest);
        }
        Duration timeOut = Duration.ofSeconds(ObjectReader.getInt(conf.get(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS)));
        Receipts receipts = feedsUsersBolts ? new Receipts(timeOut, System::nanoTime) : null;
        running = new Running(task, new ReceiverDriver(task, plan, collector, receipts), coordinator, guest);
        if (coordinator != null) {
            coordinator.start();
        }
    }

    private ReceiverDriver driver() {
        return requireNonNull(running).driver;
    }

    @Override
    public void nextTuple() {
        SpoutRunner guest = requireNonNull(running).guest;
        if (guest != null) {
            guest.rethrowFailure();
        }
        driver().step();
    }

    @Override
    public void ack(Object messageId) {
        driver().acked((Window.Flight) messageId);
        takeLastCheckpoint();
    }

    @Override
    public void fail(Object messageId) {
        driver().failed((Window.Flight) messageId);
        takeLastCheckpoint();
    }

    /** {@code storm kill} and {@code rebalance} deactivate first, so a last checkpoint here spares the next run a replay. */
    @Override
    public void deactivate() {
        driver().deactivate();
        owesLastCheckpoint = true;
        takeLastCheckpoint();
    }

    /** No ack can arrive while this blocks, so it starts once the last that it needs is in. */
    private void takeLastCheckpoint() {
        if (!owesLastCheckpoint || driver().awaitsAcks()) {
            return;
        }
        owesLastCheckpoint = false;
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
        owesLastCheckpoint = false;
        driver().activate();
    }

    @Override
    public void close() {
        Running closing = running;
        if (closing != null) {
            closing.task.close(() -> {
                try (Coordinator coordinator = closing.coordinator;
                        SpoutRunner guest = closing.guest) {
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
