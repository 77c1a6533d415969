package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.PositionReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits a tracked tuple for each line, and one on {@link #END} when all of them have been acked. */
@SuppressWarnings("NullAway.Init") // Storm calls open first.
final class PositionSpout extends BaseRichSpout {
    static final String END = "end";

    private final Job job;

    private transient SpoutOutputCollector collector;
    private transient PositionReader positions;
    private long emitted;
    private long acked;
    private boolean ended;

    PositionSpout(Job job) {
        this.job = job;
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        try {
            positions = PositionReader.of(job, new FileInputStream(job.input()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void nextTuple() {
        try {
            Position position = positions.next();
            if (position != null) {
                collector.emit(new Values(position), emitted++);
            } else if (acked == emitted && !ended) {
                ended = true;
                collector.emit(END, new Values());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void ack(Object line) {
        acked++;
    }

    @Override
    public void fail(Object line) {
        throw new IllegalStateException("line " + line + " failed, and a replay would spoil the measurement");
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("position"));
        declarer.declareStream(END, new Fields());
    }
}
