package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.FenceEvent;
import io.tracklight.benchmarks.job.FenceTree;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.Transitions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Keeps each object's fences in a map, with no checkpoint. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class GeofenceBolt extends BaseBasicBolt {
    private final String path;
    private final Map<String, int[]> state = new HashMap<>();

    private transient FenceTree fences;

    GeofenceBolt(String path) {
        this.path = path;
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context) {
        fences = FenceTree.of(path);
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        Position position = (Position) tuple.getValue(1);
        int[] now = fences.find(position.x, position.y);
        int[] before = Objects.requireNonNullElse(state.put(position.id, now), FenceTree.NONE);
        Transitions.report(before, now, false, (status, fence) -> {
            FenceEvent event = new FenceEvent();
            event.position = position;
            fences.describe(status, fence, now.length > 0, event);
            collector.emit(new Values(event));
        });
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("event"));
    }
}
