package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.Position;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Adds the speed in km/h, in place: each position has one consumer. */
final class KmhBolt extends BaseBasicBolt {
    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        Position position = (Position) tuple.getValue(0);
        position.kmh = position.speed * 3.6;
        collector.emit(new Values(position.id, position));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("id", "position"));
    }
}
