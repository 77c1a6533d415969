package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3ClientBuilder;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3ConnAckException;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3PublishResult;
import io.reactivex.Flowable;
import io.tracklight.connector.broker.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A connection in MQTT 3.1.1, where the broker alone sets the window and a session's life, and refuses no message. */
final class Connection3 extends Connection {
    private final Mqtt3AsyncClient client;

    Connection3(Broker broker, String clientId) {
        super(broker);
        Mqtt3ClientBuilder builder = builder(clientId).useMqttVersion3();
        if (broker.user() != null) {
            builder = builder.simpleAuth()
                    .username(broker.user())
                    .password(broker.password().getBytes(UTF_8))
                    .applySimpleAuth();
        }
        client = builder.buildAsync();
    }

    @Override
    boolean connect(Duration sessionExpiry) throws IOException {
        return answer(
                        client.connectWith()
                                .cleanSession(sessionExpiry.isZero())
                                .keepAlive((int) broker.keepAlive().toSeconds())
                                .send(),
                        this::notConnected)
                .isSessionPresent();
    }

    private IOException notConnected(Throwable cause) {
        if (!(cause instanceof Mqtt3ConnAckException refusal)) {
            return broker.unreachable(cause);
        }
        return switch (refusal.getMqttMessage().getReturnCode()) {
            case BAD_USER_NAME_OR_PASSWORD, NOT_AUTHORIZED -> broker.loginRefused(cause);
            default ->
                broker.unreachable("it answered " + refusal.getMqttMessage().getReturnCode(), cause);
        };
    }

    @Override
    CompletableFuture<?> subscribe(String filter, boolean renewal) {
        return whileConnected(client.subscribeWith()
                .topicFilter(filter)
                .qos(MqttQos.AT_LEAST_ONCE)
                .send());
    }

    @Override
    CompletableFuture<?> unsubscribe(String filter) {
        return whileConnected(client.unsubscribeWith().topicFilter(filter).send());
    }

    @Override
    Flowable<Incoming> incoming() {
        return client.toRx()
                .publishes(MqttGlobalPublishFilter.ALL, true)
                .map(message -> new Incoming(
                        message.getTopic().toString(),
                        message.getPayloadAsBytes(),
                        message.getQos(),
                        message.isRetain(),
                        PacketHeader.of(message),
                        message::acknowledge));
    }

    @Override
    void publish(List<Outgoing> messages, boolean retain) throws IOException {
        Flowable<Mqtt3Publish> packets = Flowable.fromIterable(messages).map(message -> Mqtt3Publish.builder()
                .topic(message.topic)
                .qos(MqttQos.AT_LEAST_ONCE)
                .retain(retain)
                .payload(message.payload)
                .build());
        for (Mqtt3PublishResult result : all(client.toRx().publish(packets))) {
            if (result.getError().isPresent()) {
                throw lost(result.getError().get());
            }
        }
        messages.forEach(message -> message.settled = true);
    }

    @Override
    CompletableFuture<Void> disconnect() {
        return client.disconnect();
    }
}
