package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.Fleet;
import io.tracklight.it.faults.Verdict;
import io.tracklight.testkit.kafka.KafkaBroker;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A fleet that keeps reporting to a topic, a model that writes its events to another and to a file, and the verdict. */
final class KafkaTraffic implements AutoCloseable {
    static final String MODEL = "fleet.streaming";

    private static final int LINES_PER_TICK = 10;
    private static final int TICK_MILLIS = 20;

    private final Tracklight tracklight;
    private final KafkaBroker broker;
    private final KafkaProducer<String, String> producer;
    private final ScheduledExecutorService ticks = Executors.newSingleThreadScheduledExecutor();
    private final String feed;

    KafkaTraffic(Tracklight tracklight, long seed) throws Exception {
        this.tracklight = tracklight;
        broker = new KafkaBroker(Files.createDirectory(tracklight.folder().resolve("kafka")));
        broker.createTopic("positions", 2, Map.of());
        broker.createTopic("events", 2, Map.of());
        producer = broker.producer(Map.of());

        String kafka = "\"servers\": \"" + broker.servers() + "\", ";
        feed = kafka + "\"className\": \"KafkaReceiver\", \"topics\": [\"positions\"], \"offset\": \"earliest\","
                + " \"parallelism\": 2";
        Map<String, String> senders = Map.of(
                "Log",
                Fleet.fileSender(tracklight.folder() + "/out.jsonl"),
                "Events",
                kafka + "\"className\": \"KafkaSender\", \"topic\": \"events\"");
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write(MODEL, Fleet.model(feed, senders, "\"workers\": 2"));

        Iterator<String> lines = Fleet.lines(seed, 500_000).iterator();
        var unused = ticks.scheduleWithFixedDelay(() -> report(lines), 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void report(Iterator<String> lines) {
        for (int sent = 0; sent < LINES_PER_TICK && lines.hasNext(); sent++) {
            String line = lines.next();
            // The fault-free run reads the same topic, so it does not matter whether a line arrives.
            var unused = producer.send(new ProducerRecord<>("positions", line.split(",")[0], line));
        }
    }

    void restartBroker() {
        broker.stop();
        broker.start();
    }

    /** Ends the traffic, and compares what both senders have delivered with a run that met no fault. */
    String judge() throws Exception {
        ticks.shutdown();
        assertThat(ticks.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
        producer.flush();
        tracklight.write("reference.streaming", Fleet.model(feed, Map.of("Log", Fleet.fileSender("right.jsonl")), ""));
        tracklight.run("run", "reference.streaming", "--once").exitsWith(0);
        List<String> right = Files.readAllLines(tracklight.folder().resolve("right.jsonl"));

        Verdict[] verdicts = new Verdict[2];
        eventually().pollInterval(Duration.ofSeconds(2)).untilAsserted(() -> {
            verdicts[0] = Verdict.of(
                            right, Files.readAllLines(tracklight.folder().resolve("out.jsonl")))
                    .assertKept();
            verdicts[1] = Verdict.of(
                            right,
                            broker.messages("events").stream()
                                    .map(ConsumerRecord::value)
                                    .toList())
                    .assertKept();
        });
        return right.size() + " events; file " + verdicts[0] + ", Kafka " + verdicts[1];
    }

    @Override
    public void close() {
        ticks.shutdownNow();
        producer.close(Duration.ZERO);
        broker.close();
    }
}
