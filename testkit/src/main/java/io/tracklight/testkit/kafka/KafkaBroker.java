package io.tracklight.testkit.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;

/** One broker with its controller, in this process and on loopback. It can stop and come back on the same ports. */
public final class KafkaBroker implements AutoCloseable {
    /** Who may log in at {@link #saslServers()}, with SASL PLAIN. */
    public static final String USER = "tester";

    public static final String PASSWORD = "tester-password";

    private static final String HOST = "127.0.0.1";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final String servers;
    private final String saslServers;
    private final String tlsServers;
    private final Certificates certificates;
    private final TcpProxy proxy;
    private final Properties config = new Properties();
    private @Nullable KafkaRaftServer server;

    /** Starts a broker that keeps its data in that empty folder, and creates no topic unasked. */
    public KafkaBroker(Path folder) throws Exception {
        String controller;
        String behindProxy;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket first = new ServerSocket(0, 1, loopback);
                ServerSocket second = new ServerSocket(0, 1, loopback);
                ServerSocket third = new ServerSocket(0, 1, loopback);
                ServerSocket fourth = new ServerSocket(0, 1, loopback);
                ServerSocket fifth = new ServerSocket(0, 1, loopback)) {
            tlsServers = HOST + ":" + fifth.getLocalPort();
            proxy = new TcpProxy(fourth.getLocalPort());
            behindProxy = HOST + ":" + fourth.getLocalPort();
            servers = HOST + ":" + first.getLocalPort();
            saslServers = HOST + ":" + second.getLocalPort();
            controller = HOST + ":" + third.getLocalPort();
        }
        config.load(new java.io.StringReader("""
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@%3$s
                controller.listener.names=CONTROLLER
                listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s,PROXIED://%6$s,SSL://%8$s
                advertised.listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s,PROXIED://%7$s,SSL://%8$s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT,\
                PROXIED:PLAINTEXT,SSL:SSL
                ssl.client.auth=required
                ssl.keystore.type=PEM
                ssl.truststore.type=PEM
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=\
                org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                log.cleaner.dedupe.buffer.size=2097152
                log.index.size.max.bytes=65536
                broker.heartbeat.interval.ms=200
                broker.session.timeout.ms=4000
                """.formatted(
                        servers, saslServers, controller, USER, PASSWORD, behindProxy, proxy.address(), tlsServers)));
        certificates = new Certificates(folder.resolve("certificates"));
        config.setProperty("ssl.keystore.key", Files.readString(certificates.serverKeyFile()));
        config.setProperty("ssl.keystore.certificate.chain", Files.readString(certificates.serverCertFile()));
        config.setProperty("ssl.truststore.location", certificates.caFile().toString());
        String logs = folder.resolve("logs").toString();
        config.setProperty("log.dirs", logs);
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .setMetadataLogDirectory(logs)
                .addDirectory(logs)
                .run();
        start();
    }

    public String servers() {
        return servers;
    }

    public String saslServers() {
        return saslServers;
    }

    /** Wants a client certificate. */
    public String tlsServers() {
        return tlsServers;
    }

    public Certificates certificates() {
        return certificates;
    }

    /** A client that starts at this proxy makes all its connections through it. It is closed with the broker. */
    public TcpProxy proxy() {
        return proxy;
    }

    /** Starts again after {@link #stop}, with the data it had. */
    public void start() {
        if (server == null) {
            server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
            server.startup();
        }
    }

    public void stop() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    /** Makes one call of Kafka's admin client, and waits for its result. */
    public <T> T admin(Function<Admin, KafkaFuture<T>> call) {
        try (Admin admin = Admin.create(client())) {
            return call.apply(admin).toCompletionStage().toCompletableFuture().join();
        }
    }

    /** Returns once the topic can be used. */
    public void createTopic(String topic, int partitions, Map<String, String> settings) {
        admin(admin -> admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
                .all());
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            producer.partitionsFor(topic);
        }
    }

    /** The caller closes it. */
    public KafkaProducer<String, String> producer(Map<String, Object> properties) {
        Map<String, Object> all = client();
        all.putAll(properties);
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    /** Returns once the messages are stored. */
    public void produce(String topic, int partition, List<String> values)
            throws ExecutionException, InterruptedException {
        // One request at a time, so that a retry on a partition that is still being made keeps the order.
        try (KafkaProducer<String, String> producer = producer(Map.of("max.in.flight.requests.per.connection", 1))) {
            List<Future<?>> sent = new ArrayList<>();
            values.forEach(value -> sent.add(producer.send(new ProducerRecord<>(topic, partition, null, value))));
            for (Future<?> message : sent) {
                message.get();
            }
        }
    }

    /** All that the topic holds now; each partition's messages are in order. */
    public List<ConsumerRecord<String, String>> messages(String topic) {
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(client(), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> messages = new ArrayList<>();
            long start = System.nanoTime();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                if (System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw new AssertionError("cannot read all of " + topic);
                }
                consumer.poll(Duration.ofMillis(50)).forEach(messages::add);
            }
            return messages;
        }
    }

    private Map<String, Object> client() {
        return new HashMap<>(Map.of("bootstrap.servers", servers, "fetch.max.wait.ms", 20));
    }

    @Override
    public void close() {
        try (proxy) {
            stop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
