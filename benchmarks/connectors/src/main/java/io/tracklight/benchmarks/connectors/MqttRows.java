package io.tracklight.benchmarks.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient.Mqtt5Publishes;
import com.hivemq.client.mqtt.mqtt5.Mqtt5Client;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import io.reactivex.Flowable;
import io.tracklight.testkit.broker.Mosquitto;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The MQTT nodes with QoS 1 on Mosquitto, beside HiveMQ's client. An address is a port. */
final class MqttRows {
    private static final String NAME = "positions";

    private MqttRows() {}

    private static Mqtt5BlockingClient client(String port, String id) {
        return Mqtt5Client.builder()
                .identifier(id)
                .serverHost("127.0.0.1")
                .serverPort(Integer.parseInt(port))
                .buildBlocking();
    }

    /** Starts a broker with a session that keeps all that is published. */
    private static Mosquitto start(Path folder) throws Exception {
        Mosquitto broker = new Mosquitto(folder);
        Mqtt5BlockingClient client = client(String.valueOf(broker.port()), NAME);
        client.connectWith().noSessionExpiry().send();
        client.subscribeWith().topicFilter(NAME).qos(MqttQos.AT_LEAST_ONCE).send();
        client.disconnect();
        return broker;
    }

    private static long publish(String port, int count, IntFunction<byte[]> payload) {
        Mqtt5BlockingClient client = client(port, "publisher");
        client.connect();
        long published = client.toRx()
                .publish(Flowable.range(0, count).map(record -> Mqtt5Publish.builder()
                        .topic(NAME)
                        .qos(MqttQos.AT_LEAST_ONCE)
                        .payload(payload.apply(record))
                        .build()))
                .filter(result -> result.getError().isEmpty())
                .count()
                .blockingGet();
        client.disconnect();
        return published;
    }

    /**
     * Asks the broker. A subscriber could not count a long backlog: Mosquitto sends it past the receive maximum, and the
     * client hangs up.
     */
    private static long countReceived(String port, int expected) throws IOException {
        Mqtt5BlockingClient client = client(port, "counter");
        client.connect();
        try (Mqtt5Publishes counts = client.publishes(MqttGlobalPublishFilter.ALL)) {
            client.subscribeWith()
                    .topicFilter("$SYS/broker/publish/messages/received")
                    .send();
            long received = 0;
            while (received < expected) {
                Optional<Mqtt5Publish> count = counts.receive(30, TimeUnit.SECONDS);
                if (count.isEmpty()) {
                    break;
                }
                received = Long.parseLong(new String(count.get().getPayloadAsBytes(), UTF_8));
            }
            return received;
        } catch (InterruptedException e) {
            throw new IOException(e);
        } finally {
            client.disconnect();
        }
    }

    private static String at(String port) {
        return "'url': '127.0.0.1', 'port': %s, 'topic': '%s'".formatted(port, NAME);
    }

    static class Receiving extends Row {
        Receiving() {
            this("mqtt-in", "MqttReceiver", 700_000);
        }

        Receiving(String name, String node, int records) {
            super(name, node, records);
        }

        byte[] payload(Positions positions, int record) {
            return positions.message(record);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            Mosquitto broker = start(folder);
            String port = String.valueOf(broker.port());
            publish(port, positions.count(), record -> payload(positions, record));
            return new Stage(port, broker);
        }

        @Override
        String keys(String port) {
            return at(port) + ", 'clientId': '" + NAME + "'";
        }

        @Override
        long bareLoop(String port, Positions positions) throws Exception {
            BlockingQueue<Mqtt5Publish> arrived = new LinkedBlockingQueue<>();
            Mqtt5BlockingClient client = client(port, NAME);
            client.toAsync().publishes(MqttGlobalPublishFilter.ALL, arrived::add, true);
            client.connectWith()
                    .cleanStart(false)
                    .restrictions()
                    .receiveMaximum(65534)
                    .applyRestrictions()
                    .send();
            return Backlog.drain(
                    new Backlog.Consumer<Mqtt5Publish>() {
                        @Override
                        public @Nullable Mqtt5Publish next(long waitMillis) throws InterruptedException {
                            return arrived.poll(waitMillis, TimeUnit.MILLISECONDS);
                        }

                        @Override
                        public byte[] body(Mqtt5Publish message) {
                            return message.getPayloadAsBytes();
                        }

                        @Override
                        public void acknowledge(List<Mqtt5Publish> group) {
                            group.forEach(Mqtt5Publish::acknowledge);
                        }
                    },
                    positions.count());
        }
    }

    /** Uploads in the tags format, which costs the node the most. */
    static final class Neuron extends Receiving {
        Neuron() {
            super("neuron-in", "NeuronReceiver", 500_000);
        }

        @Override
        byte[] payload(Positions positions, int record) {
            String[] cells = positions.line(record).split(",", -1);
            return ("{'timestamp':1893456000000,'node':'" + cells[0] + "','group':'gps','tags':[{'name':'x','value':"
                            + cells[2] + "},{'name':'y','value':" + cells[3] + "},{'name':'speed','value':" + cells[4]
                            + "}]}")
                    .replace('\'', '"')
                    .getBytes(UTF_8);
        }

        @Override
        String keys(String port) {
            return super.keys(port) + """
                    , 'reader': {'className': 'JsonFormatter'}, 'metadata': {'idFieldName': 'node', 'fieldInfos': [
                      {'name': 'node', 'nType': 'TEXT'}, {'name': 'timestamp', 'nType': 'DATETIME'},
                      {'name': 'x', 'source': 'values.x', 'nType': 'DOUBLE'},
                      {'name': 'y', 'source': 'values.y', 'nType': 'DOUBLE'},
                      {'name': 'speed', 'source': 'values.speed', 'nType': 'DOUBLE'}]}""";
        }
    }

    static final class Sending extends Row {
        Sending() {
            super("mqtt-out", "MqttSender", 250_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            Mosquitto broker = start(folder);
            String port = String.valueOf(broker.port());
            return new Stage(port, () -> {
                try (broker) {
                    positions.requireArrived(countReceived(port, positions.count()));
                }
            });
        }

        @Override
        String keys(String port) {
            return at(port);
        }

        @Override
        long bareLoop(String port, Positions positions) {
            return publish(port, positions.count(), positions::message);
        }
    }
}
