package io.tracklight.it.library;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** A user's spout and bolts, and what they have met. Storm copies components, so they find their probe by its ID. */
final class Probe {
    private static final Map<UUID, Probe> ALL = new ConcurrentHashMap<>();

    /** A tuple as a bolt got it. */
    record Arrival(String bolt, int task, Tuple tuple, OutputCollector collector) {
        void ack() {
            collector.ack(tuple);
        }

        void fail() {
            collector.fail(tuple);
        }
    }

    final Queue<List<Object>> toEmit = new ConcurrentLinkedQueue<>();
    final Queue<Object> acked = new ConcurrentLinkedQueue<>();
    final Queue<String> spoutCalls = new ConcurrentLinkedQueue<>();
    final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
    volatile Consumer<Arrival> bolts = Arrival::ack;

    private final UUID id = UUID.randomUUID();

    Probe() {
        ALL.put(id, this);
    }

    void emit(Object... values) {
        toEmit.add(Arrays.asList(values));
    }

    /** Those fields of each tuple that has reached a bolt. */
    List<List<Object>> arrived(String... fields) {
        return arrivals.stream()
                .map(arrival -> arrival.tuple.select(new Fields(fields)))
                .toList();
    }

    BaseRichSpout spout(String... fields) {
        return new Spout(id, List.of(fields));
    }

    BaseRichBolt bolt() {
        return new Bolt(id);
    }

    private static final class Spout extends BaseRichSpout {
        private final UUID probe;
        private final List<String> fields;
        private transient SpoutOutputCollector collector;

        Spout(UUID probe, List<String> fields) {
            this.probe = probe;
            this.fields = fields;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector given) {
            collector = given;
            ALL.get(probe).spoutCalls.add("open");
        }

        @Override
        public void activate() {
            ALL.get(probe).spoutCalls.add("activate");
        }

        @Override
        public void nextTuple() {
            List<Object> values = ALL.get(probe).toEmit.poll();
            if (values != null) {
                collector.emit(values, values);
            }
        }

        @Override
        public void ack(Object messageId) {
            ALL.get(probe).acked.add(messageId);
        }

        @Override
        public void deactivate() {
            ALL.get(probe).spoutCalls.add("deactivate");
        }

        @Override
        public void close() {
            ALL.get(probe).spoutCalls.add("close");
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields(fields));
        }
    }

    private static final class Bolt extends BaseRichBolt {
        private final UUID probe;
        private transient TopologyContext context;
        private transient OutputCollector collector;

        Bolt(UUID probe) {
            this.probe = probe;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext own, OutputCollector given) {
            context = own;
            collector = given;
        }

        @Override
        public void execute(Tuple tuple) {
            Arrival arrival = new Arrival(context.getThisComponentId(), context.getThisTaskIndex(), tuple, collector);
            ALL.get(probe).arrivals.add(arrival);
            ALL.get(probe).bolts.accept(arrival);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
