package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5Client;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import io.reactivex.Flowable;
import java.io.Closeable;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A test's own connection to the broker. */
final class Client implements Closeable {
    private final Mqtt5BlockingClient client;
    private final Queue<Mqtt5Publish> received = new ConcurrentLinkedQueue<>();

    Client(int port) {
        client = Mqtt5Client.builder().serverHost("127.0.0.1").serverPort(port).buildBlocking();
        client.connect();
    }

    /** Makes the session that a node with that client ID would have left behind, so that nothing is published too soon. */
    static void leaveSession(int port, String clientId, String filter) {
        Mqtt5BlockingClient client = Mqtt5Client.builder()
                .identifier(clientId)
                .serverHost("127.0.0.1")
                .serverPort(port)
                .buildBlocking();
        client.connectWith().noSessionExpiry().send();
        client.subscribeWith().topicFilter(filter).qos(MqttQos.AT_LEAST_ONCE).send();
        client.disconnect();
    }

    void publish(String topic, String... messages) {
        publish(topic, MqttQos.AT_LEAST_ONCE, false, List.of(messages));
    }

    void publish(String topic, MqttQos qos, boolean retain, List<String> messages) {
        client.toRx()
                .publish(Flowable.fromIterable(messages).map(message -> Mqtt5Publish.builder()
                        .topic(topic)
                        .qos(qos)
                        .retain(retain)
                        .payload(message.getBytes(UTF_8))
                        .build()))
                .blockingSubscribe(result -> assertThat(result.getError()).isEmpty());
    }

    Client subscribe(String filter) {
        client.toAsync()
                .subscribeWith()
                .topicFilter(filter)
                .qos(MqttQos.AT_LEAST_ONCE)
                .callback(received::add)
                .send()
                .join();
        return this;
    }

    List<Mqtt5Publish> received() {
        return List.copyOf(received);
    }

    List<String> payloads() {
        return received.stream()
                .map(message -> new String(message.getPayloadAsBytes(), UTF_8))
                .toList();
    }

    @Override
    public void close() {
        client.disconnect();
    }
}
