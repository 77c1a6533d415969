package io.tracklight.it.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.api.ModelBuilder;
import io.tracklight.api.TopologyCompiler;
import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.data.FieldType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiled nodes between a user's spout and bolts, on Storm's executors in this process. */
class EmbeddingIT {
    @TempDir
    Path state;

    private final Probe probe = new Probe();
    private final ModelBuilder model = new ModelBuilder("buses").set("sparkParameter.interval", 50);
    private final ModelBuilder.Node in = model.node("In", "SpoutReceiver")
            .set("metadata.idFieldName", "bus")
            .field("bus", FieldType.TEXT)
            .field("report", FieldType.INT32);
    private final Queue<String> deaths = new ConcurrentLinkedQueue<>();

    private List<String> spoutFields = List.of("bus", "report");
    private Consumer<TopologyBuilder> readers =
            builder -> builder.setBolt("Reader", probe.bolt()).shuffleGrouping("Out");
    private int timeOutSeconds = 120;
    private Config config;
    private InProcessStorm.Running running;

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(20));
    }

    private void start() throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        config = new Config();
        config.setMessageTimeoutSecs(timeOutSeconds);
        TopologyCompiler.forCluster()
                .checkpointDir(state.toString())
                .compile(model.build())
                .feed("In", probe.spout(spoutFields.toArray(String[]::new)))
                .addTo(builder, config);
        readers.accept(builder);
        running = InProcessStorm.EXECUTORS.start(
                "buses-" + System.nanoTime(), config, builder.createTopology(), (where, trace) -> deaths.add(trace));
    }

    @AfterEach
    void stop() {
        if (running != null) {
            running.close();
            running = null;
        }
        assertThat(deaths).isEmpty();
    }

    private void countInto(String boltSender) {
        in.then("Count", "CountMapper")
                .set("parallelism", 2)
                .then(boltSender, "BoltSender")
                .set("eventIdFieldName", "event");
    }

    private boolean hasCheckpoint() {
        return Files.exists(state.resolve("buses/current/committed"));
    }

    @Test
    void eachRecordIsATupleOfValuesThatStormCanSerialize() throws Exception {
        spoutFields =
                List.of("bus", "report", "big", "speed", "late", "time", "raw", "stops", "driver", "route", "none");
        in.field("big", FieldType.INT64)
                .field("speed", FieldType.DOUBLE)
                .field("late", FieldType.BOOLEAN)
                .field("time", FieldType.DATETIME)
                .field("raw", FieldType.LONGBINARY)
                .field("stops", FieldType.ARRAY)
                .field("driver", FieldType.STRUCT)
                .field("route", FieldType.GEOMETRY)
                .field("none", FieldType.TEXT)
                .then("Out", "BoltSender");
        Object[] values = {
            "Ørsted \"7\"",
            1,
            Long.MAX_VALUE,
            31.5,
            true,
            Instant.parse("2027-01-01T08:00:00.123456Z"),
            new byte[] {0, -1},
            List.of(1L, "two"),
            Map.of("name", "Ann"),
            "LINESTRING (0 0, 1 1)",
            null
        };
        start();

        probe.emit(values);

        eventually().until(() -> !probe.arrivals.isEmpty() && !probe.acked.isEmpty());
        Map<String, Object> settings = Utils.readDefaultConfig();
        settings.putAll(config);
        settings.put(Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION, false);
        byte[] wire = new KryoValuesSerializer(settings)
                .serialize(probe.arrivals.element().tuple().getValues());
        assertThat(new KryoValuesDeserializer(settings).deserialize(wire)).containsExactly(values);
        assertThat(probe.arrivals.element().tuple().getFields()).containsExactlyElementsOf(spoutFields);
        stop();
        assertThat(probe.spoutCalls).containsExactly("open", "activate", "deactivate", "close");
    }

    @Test
    void boltsReadUnderAnyGrouping() throws Exception {
        in.then("Out", "BoltSender").set("parallelism", 2);
        readers = builder -> {
            builder.setBolt("Shuffle", probe.bolt(), 2).shuffleGrouping("Out");
            builder.setBolt("Fields", probe.bolt(), 2).fieldsGrouping("Out", new Fields("bus"));
            builder.setBolt("All", probe.bolt(), 2).allGrouping("Out");
            builder.setBolt("Global", probe.bolt(), 2).globalGrouping("Out");
            builder.setBolt("Partial", probe.bolt(), 2).partialKeyGrouping("Out", new Fields("bus"));
        };
        start();

        IntStream.range(0, 3000).forEach(report -> probe.emit("bus" + report % 10, report));

        eventually().until(() -> probe.arrivals.size() >= 18_000 && hasCheckpoint());
        assertThat(probe.arrivals.stream().collect(Collectors.groupingBy(Probe.Arrival::bolt, Collectors.counting())))
                .isEqualTo(Map.of("Shuffle", 3000L, "Fields", 3000L, "All", 6000L, "Global", 3000L, "Partial", 3000L));
        probe.arrivals.stream()
                .filter(arrival -> arrival.bolt().equals("Fields"))
                .collect(Collectors.groupingBy(arrival -> arrival.tuple().getStringByField("bus")))
                .forEach((bus, arrivals) -> {
                    assertThat(arrivals)
                            .extracting(Probe.Arrival::task)
                            .containsOnly(arrivals.get(0).task());
                    assertThat(arrivals)
                            .extracting(arrival -> arrival.tuple().getIntegerByField("report"))
                            .isSorted();
                });
    }

    @Test
    void noCheckpointCoversATupleThatTheBoltHasNotAcked() throws Exception {
        countInto("Out");
        probe.bolts = arrival -> {};
        start();
        probe.emit("7", 1);
        eventually().until(() -> probe.arrivals.size() == 1 && probe.acked.size() == 1);
        eventually().during(Duration.ofSeconds(1)).until(() -> !hasCheckpoint());

        stop();
        probe.bolts = Probe.Arrival::ack;
        start();

        eventually().until(this::hasCheckpoint);
        List<List<Object>> arrived = probe.arrived("count", "event");
        assertThat(arrived).hasSize(2).containsOnly(arrived.get(0));
    }

    @Test
    void aFailedTupleComesAgainAsItWas() throws Exception {
        countInto("Out");
        AtomicBoolean failed = new AtomicBoolean();
        probe.bolts = arrival -> {
            if (arrival.tuple().getIntegerByField("report") == 2 && !failed.getAndSet(true)) {
                arrival.fail();
            } else {
                arrival.ack();
            }
        };
        start();

        IntStream.rangeClosed(1, 3).forEach(report -> probe.emit("7", report));

        eventually()
                .untilAsserted(() -> assertThat(probe.arrived("report").stream().map(values -> values.get(0)))
                        .containsSubsequence(1, 2, 2, 3));
        assertThat(Set.copyOf(probe.arrived("report", "count")))
                .containsExactlyInAnyOrder(List.of(1, 1L), List.of(2, 2L), List.of(3, 3L));
        assertThat(Set.copyOf(probe.arrived("event"))).hasSize(3);
    }

    @Test
    void aWindowThatSilenceHasClosedComesAgainIfItIsLost() throws Exception {
        in.then("Window", "WindowMapper")
                .set("size", "1s")
                .then("Out", "BoltSender")
                .set("eventIdFieldName", "event");
        timeOutSeconds = 2;
        probe.bolts = lost -> probe.bolts = Probe.Arrival::ack;
        start();

        probe.emit("7", 1);

        eventually().until(() -> probe.arrivals.size() >= 2);
        assertThat(Set.copyOf(probe.arrived("event"))).hasSize(1);
    }

    @Test
    void aBoltTooSlowForTheFirstBatchesStillGetsToTheEnd() throws Exception {
        in.then("Out", "BoltSender");
        timeOutSeconds = 1;
        probe.bolts = arrival -> {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(3));
            arrival.ack();
        };
        IntStream.range(0, 1100).forEach(report -> probe.emit("7", report));

        start();

        eventually().until(() -> probe.arrived("report").contains(List.of(1099)));
    }

    @Test
    void recordsThatNoBoltReadsWaitForARunThatHasOne() throws Exception {
        in.then("Out", "BoltSender");
        Consumer<TopologyBuilder> reader = readers;
        readers = builder -> {};
        start();
        probe.emit("7", 1);
        eventually().during(Duration.ofSeconds(1)).until(() -> probe.acked.size() == 1 && !hasCheckpoint());

        stop();
        readers = reader;
        start();

        eventually().untilAsserted(() -> assertThat(probe.arrived("report")).containsExactly(List.of(1)));
    }

    @Test
    void whatEscapesTheSpoutEndsItsWorker() throws Exception {
        in.then("Out", "BoltSender");
        start();

        probe.emit("7", 1, "undeclared");

        eventually().until(() -> !deaths.isEmpty());
        assertThat(deaths.remove()).contains("the spout of `In` has failed", "3 values on the stream `default`");
        assertThat(probe.acked).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 3", "false, 5"})
    void aReplayedTupleCountsOnceIfItHasAnIdentity(boolean identified, long lastCount) throws Exception {
        in.set("identityFields", identified ? List.of("bus", "report") : List.of());
        countInto("Out");
        start();
        probe.emit("7", 1);
        eventually().until(this::hasCheckpoint);
        probe.emit("7", 2);
        eventually().until(() -> probe.acked.size() == 2);

        stop();
        start();
        IntStream.rangeClosed(1, 3).forEach(report -> probe.emit("7", report));

        eventually()
                .until(() -> probe.acked.size() == 5 && probe.arrived("report").contains(List.of(3)));
        assertThat(probe.arrived("report", "count")).last().isEqualTo(List.of(3, lastCount));
    }

    @Test
    void aTupleThatCannotBeReadIsAckedAndGoesToTheDeadLetters() throws Exception {
        spoutFields = List.of("key", "value");
        in.set("messageField", "value")
                .set("reader.className", "CSVFormatter")
                .set(
                        "metadata.fieldInfos",
                        List.of(
                                Map.of("name", "bus", "nType", "TEXT", "attribute", "key"),
                                Map.of("name", "report", "nType", "INT32", "source", "0")))
                .then("Out", "BoltSender");
        start();

        probe.emit("7", null);
        probe.emit("7", "soon");
        probe.emit("7", "3".getBytes(UTF_8));

        eventually().until(() -> probe.acked.size() == 3 && !probe.arrivals.isEmpty());
        assertThat(probe.arrived("bus", "report")).containsExactly(List.of("7", 3));
        assertThat(Files.readString(state.resolve("buses.rejected.worker-1.jsonl")))
                .hasLineCount(2)
                .contains("the tuple's `value` is null", "soon");
    }
}
