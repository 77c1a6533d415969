package io.tracklight.cli.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InProcessStormIT {
    private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
    private static final byte[] PAYLOAD = {1, 2, 3};

    @ParameterizedTest
    @EnumSource
    void acksTicksTimeOutsAndDeathsAllArrive(InProcessStorm way) throws Exception {
        SEEN.clear();
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("orders", new Orders());
        builder.setBolt("the servant", new Servant(), 2)
                .fieldsGrouping("orders", new Fields("order"))
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        Map<String, Object> config = Map.of(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 1);
        String payload = way == InProcessStorm.EXECUTORS ? "same bytes" : "copied bytes";

        try (InProcessStorm.Running running = way.start(
                "test",
                config,
                builder.createTopology(),
                (component, trace) -> SEEN.add(
                        component + " died of " + trace.lines().findFirst().orElseThrow()))) {
            await().atMost(Duration.ofSeconds(60)).untilAsserted(() -> assertThat(SEEN)
                    .contains(payload, "tick", "acked ack", "failed ignore", "2 tasks")
                    .anyMatch(seen -> seen.startsWith("the servant died of") && seen.endsWith("as ordered")));
        }

        assertThat(SEEN).contains("cleaned up");
    }

    private static final class Orders extends BaseRichSpout {
        private transient SpoutOutputCollector collector;
        private String next = "ack";

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            if (next != null) {
                collector.emit(List.of(next, PAYLOAD), next);
                next = null;
            }
        }

        @Override
        public void ack(Object order) {
            SEEN.add("acked " + order);
            next = "ignore";
        }

        @Override
        public void fail(Object order) {
            SEEN.add("failed " + order);
            next = order.equals("ack") ? "ack" : "throw";
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("order", "payload"));
        }
    }

    private static final class Servant extends BaseRichBolt {
        private transient OutputCollector collector;

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
            SEEN.add(context.getComponentTasks("the servant").size() + " tasks");
        }

        @Override
        public void execute(Tuple tuple) {
            if (TupleUtils.isTick(tuple)) {
                SEEN.add("tick");
            } else if (tuple.getString(0).equals("ack")) {
                SEEN.add(tuple.getBinary(1) == PAYLOAD ? "same bytes" : "copied bytes");
                collector.ack(tuple);
            } else if (tuple.getString(0).equals("throw")) {
                throw new IllegalStateException("as ordered");
            }
        }

        @Override
        public void cleanup() {
            SEEN.add("cleaned up");
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
