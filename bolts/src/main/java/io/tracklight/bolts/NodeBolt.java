package io.tracklight.bolts;

import static java.util.Objects.requireNonNull;

import io.tracklight.grouping.Message;
import io.tracklight.grouping.Streams;
import io.tracklight.plan.PlanSource;
import io.tracklight.runtime.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/** The Storm component of any filter, mapper or sender. Its ID names the node. */
public final class NodeBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1;

    private final PlanSource source;
    private final List<String> streams;
    private final @Nullable List<String> tupleFields;
    private transient @Nullable BoltDriver driver;

    /**
     * Takes what the component carries to its worker.
     *
     * @param tupleFields what a {@link BoltSender} emits; null for any other node
     */
    public NodeBolt(PlanSource source, List<String> streams, @Nullable List<String> tupleFields) {
        this.tupleFields = tupleFields;
        this.source = source;
        this.streams = List.copyOf(streams);
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        driver = new BoltDriver(new Task(source, conf, context, collector), context, collector);
    }

    @Override
    public void execute(Tuple tuple) {
        requireNonNull(driver).execute(tuple);
    }

    @Override
    public void cleanup() {
        if (driver != null) {
            driver.close();
        }
    }

    /** Ticks pace the heartbeats, which only a node with readers sends. */
    @Override
    public Map<String, Object> getComponentConfiguration() {
        return TupleUtils.putTickFrequencyIntoComponentConfig(
                new HashMap<>(), streams.isEmpty() ? 0 : Message.HEARTBEAT_SECONDS);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(streams, declarer);
        if (tupleFields != null) {
            declarer.declare(new Fields(tupleFields));
        }
    }
}
