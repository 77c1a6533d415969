package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.emit.Topology;
import io.tracklight.grouping.Message;
import io.tracklight.grouping.Streams;
import io.tracklight.it.Tracklight;
import io.tracklight.plan.Plan;
import io.tracklight.runtime.LocalRun;
import io.tracklight.runtime.RunListener;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.TupleUtils;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Drops single tuples of every kind on their way into a bolt, as Storm does while workers reconnect. */
class DroppedBatchIT {
    /** Static, since Storm runs deserialized copies of the bolts. */
    private static final AtomicInteger DROPS_LEFT = new AtomicInteger();

    private static final AtomicInteger UNTIL_DROP = new AtomicInteger();
    private static final SplittableRandom RANDOM = FaultPlan.random();

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void aHoleRewindsTheStream() throws Exception {
        int drops = Math.max(5, FaultPlan.share(15));

        Verdict verdict = run(drops, false).assertKept();

        System.out.println(drops + " dropped tuples: " + verdict);
        assertThat(warnings).anyMatch(warning -> warning.contains("did not arrive"));
    }

    /** The control: with the holes papered over, the same drops lose records. */
    @Test
    void theSuiteFailsWithRecoverySwitchedOff() throws Exception {
        assertThat(run(5, true).lost()).isPositive();
    }

    private Verdict run(int drops, boolean hidden) throws Exception {
        String timeout = "\"stormConfig\": {\"topology.message.timeout.secs\": 1}";
        Scene scene = new Scene(tracklight, "drops", 3, 15_000 * drops, Scene.fileToFile(timeout));
        CompileOptions options =
                CompileOptions.defaults().withOnce(true).withVariables(Map.of("TASKS", "3", "ROWS", "400"));
        Plan plan = ModelCompiler.compile(List.of(ModelText.read(scene.model())), options)
                .plan()
                .orElseThrow();
        Topology topology = Topology.ofLocal(plan);
        for (Bolt bolt : topology.stormTopology().get_bolts().values()) {
            IBolt lossy = new Lossy(bolt.get_bolt_object().get_serialized_java(), hidden);
            bolt.set_bolt_object(ComponentObject.serialized_java(Utils.javaSerialize(lossy)));
        }
        DROPS_LEFT.set(drops);
        UNTIL_DROP.set(2);
        try (LocalRun run = LocalRun.open(plan, false, new Listener())) {
            topology.config().putAll(run.stormConfig());
            try (InProcessStorm.Running storm = InProcessStorm.EXECUTORS.start(
                    "drops", topology.config(), topology.stormTopology(), (node, trace) -> warnings.add(trace))) {
                run.ended().get(5, TimeUnit.MINUTES);
            }
        }
        assertThat(DROPS_LEFT).hasValue(0);
        return scene.verdict();
    }

    private static synchronized boolean takeDrop() {
        if (DROPS_LEFT.get() == 0 || UNTIL_DROP.decrementAndGet() > 0) {
            return false;
        }
        DROPS_LEFT.decrementAndGet();
        UNTIL_DROP.set(RANDOM.nextInt(1, 400));
        return true;
    }

    private final class Listener implements RunListener {
        @Override
        public void info(String node, String message) {}

        @Override
        public void warn(String node, String message) {
            warnings.add(message);
        }
    }

    private static final class Lossy implements IBolt {
        private final byte[] serialized;
        private final boolean hidden;
        private transient IBolt bolt;
        private transient TopologyContext context;

        Lossy(byte[] serialized, boolean hidden) {
            this.serialized = serialized;
            this.hidden = hidden;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext topology, OutputCollector collector) {
            context = topology;
            bolt = Utils.javaDeserialize(serialized, IBolt.class);
            bolt.prepare(conf, topology, collector);
        }

        @Override
        public void execute(Tuple tuple) {
            Message message = TupleUtils.isTick(tuple) ? null : Streams.message(tuple);
            if (message == null || (hidden && message.batch() == null) || !takeDrop()) {
                bolt.execute(tuple);
            } else if (hidden) {
                Message filler = new Message(Message.Kind.HEARTBEAT, message.attempt(), message.sequence(), 0, null);
                bolt.execute(new TupleImpl(
                        context,
                        List.of(tuple.getValue(0), filler),
                        tuple.getSourceComponent(),
                        tuple.getSourceTask(),
                        tuple.getSourceStreamId(),
                        tuple.getMessageId()));
            }
        }

        @Override
        public void cleanup() {
            bolt.cleanup();
        }
    }
}
