package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.Input;
import io.tracklight.benchmarks.workload.Workload;
import io.tracklight.testkit.kafka.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * From a filled topic to an empty one, a record to a message. The broker runs in this process, so its CPU time is in no
 * contender's. Events are counted as they arrive in the second topic.
 */
final class KafkaContest extends Contest {
    private static final int PARTITIONS = 2;

    private final KafkaBroker broker;
    private final Map<String, String> topicsOfFiles = new HashMap<>();
    private int topics;

    KafkaContest(Workload workload, Launcher launcher) throws Exception {
        super(workload, launcher);
        broker = new KafkaBroker(launcher.scratch().emptied("kafka"));
    }

    @Override
    void deliver(Contender contender, Trial trial) throws IOException, InterruptedException {
        String output = newTopic();
        launcher.start(contender, between(trial, output)).awaitExit();
        Files.write(
                Path.of(trial.output()),
                broker.messages(output).stream().map(ConsumerRecord::value).toList());
    }

    @Override
    public Map<Measure, Double> measure(Contender contender, double scale) throws IOException, InterruptedException {
        Input input = timedInput(scale);
        String output = newTopic();
        List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(output, partition))
                .toList();
        try (KafkaConsumer<String, String> watcher = new KafkaConsumer<>(
                        Map.of("bootstrap.servers", broker.servers()),
                        new StringDeserializer(),
                        new StringDeserializer());
                Program program = launcher.start(contender, between(trial(input, 1, NULL_DEVICE), output))) {
            Stopwatch.Run run = new Stopwatch.Run() {
                @Override
                public long events() throws IOException {
                    program.requireAlive();
                    return watcher.endOffsets(partitions).values().stream()
                            .mapToLong(end -> end)
                            .sum();
                }

                @Override
                public List<ProcessHandle> processes() {
                    return List.of(program.handle());
                }
            };
            return Stopwatch.time(run, workload.warmUp(), workload.seconds() * scale, input.events() / 5 * 4);
        } finally {
            broker.admin(admin -> admin.deleteTopics(List.of(output)).all());
        }
    }

    private Trial between(Trial trial, String output) throws IOException {
        String input = topicsOfFiles.get(trial.input());
        if (input == null) {
            input = fill(Path.of(trial.input()));
            topicsOfFiles.put(trial.input(), input);
        }
        String server = "kafka://" + broker.servers() + "/";
        return trial.between(server + input, server + output);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost message shows as a difference, or as a run that ends early.
    private String fill(Path file) throws IOException {
        String topic = newTopic();
        // One request at a time, so that a retry on a partition that is still being made keeps the order.
        Map<String, Object> settings =
                Map.of("batch.size", 128 << 10, "linger.ms", 20, "max.in.flight.requests.per.connection", 1);
        try (KafkaProducer<String, String> producer = broker.producer(settings);
                Stream<String> lines = Files.lines(file)) {
            lines.forEach(
                    line -> producer.send(new ProducerRecord<>(topic, line.substring(0, line.indexOf(',')), line)));
        }
        return topic;
    }

    private String newTopic() {
        String topic = "topic-" + topics++;
        // A deleted topic's pages are dropped at once, and so are not written back during the next run.
        broker.createTopic(topic, PARTITIONS, Map.of("file.delete.delay.ms", "0", "segment.index.bytes", "10485760"));
        return topic;
    }

    @Override
    public void close() throws IOException {
        broker.close();
        launcher.scratch().emptied("kafka");
    }
}
