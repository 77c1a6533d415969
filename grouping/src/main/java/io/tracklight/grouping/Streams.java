package io.tracklight.grouping;

import io.tracklight.plan.Plan;
import java.util.List;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/** The Storm streams of a plan: one for each edge, since each reader has its own key and number of tasks. */
public final class Streams {
    /** Storm's default is sized for a tuple a record; receivers bound the batches in flight far below this. */
    public static final int QUEUE_TUPLES = 4096;

    private static final String PARTITION = "partition";

    private Streams() {}

    /** What every edge is grouped on: a number that Storm's hash maps to the task that owns the batch's keys. */
    public static Fields grouping() {
        return new Fields(PARTITION);
    }

    public static String id(Plan plan, String from, String to) {
        return plan.readersOf(from).size() == 1 ? Utils.DEFAULT_STREAM_ID : "to-" + to;
    }

    /** The streams that leave a node. */
    public static List<String> of(Plan plan, String node) {
        return plan.readersOf(node).stream()
                .map(reader -> id(plan, node, reader.name()))
                .toList();
    }

    public static void declare(List<String> streams, OutputFieldsDeclarer declarer) {
        streams.forEach(stream -> declarer.declareStream(stream, new Fields(PARTITION, "message")));
    }

    public static Message message(Tuple tuple) {
        return message(tuple.getValues());
    }

    public static Message message(List<Object> values) {
        return (Message) values.get(1);
    }
}
