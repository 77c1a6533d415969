package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.exceptions.MqttEncodeException;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientBuilder;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperty;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import com.hivemq.client.mqtt.mqtt5.message.publish.puback.Mqtt5PubAckReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5RetainHandling;
import io.reactivex.Flowable;
import io.tracklight.connector.broker.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A connection in MQTT 5. */
final class Connection5 extends Connection {
    /**
     * The largest that is not the default, for which Mosquitto would take 20. A full mailbox holds the broker back long
     * before. A small one cannot be used: Mosquitto oversteps it in a resumed session, and the library then hangs up.
     */
    private static final int WINDOW = 65534;

    private static final long FOR_EVER = 0xFFFF_FFFFL;
    private static final Set<Mqtt5PubAckReasonCode> FOR_GOOD = Set.of(
            Mqtt5PubAckReasonCode.NOT_AUTHORIZED,
            Mqtt5PubAckReasonCode.TOPIC_NAME_INVALID,
            Mqtt5PubAckReasonCode.PAYLOAD_FORMAT_INVALID);

    private final Mqtt5AsyncClient client;

    Connection5(Broker broker, String clientId) {
        super(broker);
        Mqtt5ClientBuilder builder = builder(clientId).useMqttVersion5();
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
                                .cleanStart(sessionExpiry.isZero())
                                .sessionExpiryInterval(Math.min(sessionExpiry.toSeconds(), FOR_EVER))
                                .keepAlive((int) broker.keepAlive().toSeconds())
                                .restrictions()
                                .receiveMaximum(WINDOW)
                                .applyRestrictions()
                                .send(),
                        this::notConnected)
                .isSessionPresent();
    }

    private IOException notConnected(Throwable cause) {
        if (!(cause instanceof Mqtt5ConnAckException refusal)) {
            return broker.unreachable(cause);
        }
        return switch (refusal.getMqttMessage().getReasonCode()) {
            case BAD_USER_NAME_OR_PASSWORD, NOT_AUTHORIZED -> broker.loginRefused(cause);
            case UNSUPPORTED_PROTOCOL_VERSION ->
                broker.unreachable("it does not speak MQTT 5; set `version` to `3.1.1`", cause);
            default ->
                broker.unreachable("it answered " + refusal.getMqttMessage().getReasonCode(), cause);
        };
    }

    @Override
    CompletableFuture<?> subscribe(String filter, boolean renewal) {
        return whileConnected(client.subscribeWith()
                .topicFilter(filter)
                .qos(MqttQos.AT_LEAST_ONCE)
                .retainHandling(
                        renewal ? Mqtt5RetainHandling.SEND_IF_SUBSCRIPTION_DOES_NOT_EXIST : Mqtt5RetainHandling.SEND)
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
        List<Mqtt5Publish> packets = new ArrayList<>(messages.size());
        IdentityHashMap<Mqtt5Publish, Outgoing> byPacket = new IdentityHashMap<>(messages.size());
        for (Outgoing message : messages) {
            Mqtt5Publish packet = Mqtt5Publish.builder()
                    .topic(message.topic)
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .retain(retain)
                    .payload(message.payload)
                    .userProperties(Mqtt5UserProperties.of(Mqtt5UserProperty.of("eventId", message.eventId)))
                    .build();
            packets.add(packet);
            byPacket.put(packet, message);
        }
        Throwable failure = null;
        for (Mqtt5PublishResult result : all(client.toRx().publish(Flowable.fromIterable(packets)))) {
            Outgoing message = requireNonNull(byPacket.get(result.getPublish()));
            Throwable error = result.getError().orElse(null);
            if (error == null) {
                message.settled = true;
            } else if (error instanceof MqttEncodeException) {
                message.refuse("the message is larger than the broker allows");
            } else if (error instanceof Mqtt5PubAckException refusal && FOR_GOOD.contains(code(refusal))) {
                message.refuse("the broker refuses the message: " + code(refusal));
            } else if (failure == null) {
                failure = error;
            }
        }
        if (failure instanceof Mqtt5PubAckException refusal) {
            throw new IOException(broker + " takes no messages for now: " + code(refusal), failure);
        } else if (failure != null) {
            throw lost(failure);
        }
    }

    private static Mqtt5PubAckReasonCode code(Mqtt5PubAckException refusal) {
        return refusal.getMqttMessage().getReasonCode();
    }

    @Override
    CompletableFuture<Void> disconnect() {
        return client.disconnect();
    }
}
