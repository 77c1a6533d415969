package io.tracklight.cli.storm;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.apache.storm.Constants;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.serialization.KryoTupleDeserializer;
import org.apache.storm.serialization.KryoTupleSerializer;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Gives a bolt each tuple as another worker would get it. Storm's {@code topology.testing.always.try.serialize} only
 * writes a tuple, drops the bytes and delivers the original, so it never shows a fault in reading one back.
 */
@SuppressWarnings("NullAway.Init")
final class OverTheWireBolt implements IBolt {
    /** Static, since the worker runs deserialized copies of the bolts. */
    private static final AtomicReference<@Nullable BiConsumer<String, String>> ON_DEATH = new AtomicReference<>();

    private final byte[] serializedBolt;
    private transient IBolt bolt;
    private transient String component;
    private transient KryoTupleSerializer writer;
    private transient KryoTupleDeserializer reader;

    private OverTheWireBolt(byte[] serializedBolt) {
        this.serializedBolt = serializedBolt;
    }

    static StormTopology around(StormTopology topology) {
        StormTopology wrapped = topology.deepCopy();
        for (Bolt bolt : wrapped.get_bolts().values()) {
            IBolt wrapper = new OverTheWireBolt(bolt.get_bolt_object().get_serialized_java());
            bolt.set_bolt_object(ComponentObject.serialized_java(Utils.javaSerialize(wrapper)));
        }
        return wrapped;
    }

    /** Until the result is closed, an exception in a bolt goes there; Storm would exit the JVM without a word. */
    static AutoCloseable reportDeathsTo(BiConsumer<String, String> onDeath) {
        ON_DEATH.set(onDeath);
        return () -> ON_DEATH.set(null);
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        component = context.getThisComponentId();
        writer = new KryoTupleSerializer(config, context);
        reader = new KryoTupleDeserializer(config, context);
        bolt = Utils.javaDeserialize(serializedBolt, IBolt.class);
        bolt.prepare(config, context, collector);
    }

    @Override
    public void execute(Tuple tuple) {
        try {
            boolean tick = tuple.getSourceComponent().equals(Constants.SYSTEM_COMPONENT_ID);
            bolt.execute(tick ? tuple : reader.deserialize(writer.serialize(tuple)));
        } catch (RuntimeException | Error e) {
            BiConsumer<String, String> onDeath = ON_DEATH.get();
            if (onDeath != null) {
                onDeath.accept(component, ClusterUtils.stringifyError(e));
            }
        }
    }

    @Override
    public void cleanup() {
        bolt.cleanup();
    }
}
