package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.EventWriter;
import io.tracklight.benchmarks.job.FenceEvent;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.LineBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;

/** Writes each event, and acks it once it is in the buffer. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class WriterBolt extends BaseBasicBolt {
    /** Opens when the last line is in the file. */
    static final CountDownLatch FINISHED = new CountDownLatch(1);

    private final Job job;

    private transient LineBuffer out;
    private transient EventWriter writer;

    WriterBolt(Job job) {
        this.job = job;
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context) {
        try {
            out = new LineBuffer(job.output());
            writer = EventWriter.of(job.outputFormat(), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        try {
            if (tuple.getSourceStreamId().equals(PositionSpout.END)) {
                out.close();
                FINISHED.countDown();
            } else {
                FenceEvent event = (FenceEvent) tuple.getValue(0);
                writer.write(event.position, event);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
