package io.tracklight.connector.mqtt;

import com.hivemq.client.internal.mqtt.message.publish.MqttPublish;
import com.hivemq.client.internal.mqtt.message.publish.MqttStatefulPublish;
import com.hivemq.client.internal.mqtt.message.publish.mqtt3.Mqtt3PublishView;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * A received message's packet ID and DUP flag. The client library has no API for them, so they are read from the
 * packet that it keeps for the acknowledgement.
 *
 * @param id 0 for QoS 0
 */
record PacketHeader(int id, boolean dup) {
    private static final PacketHeader NONE = new PacketHeader(0, false);
    private static final MethodHandle PACKET = findPacket();

    static PacketHeader of(Mqtt3Publish message) {
        return of(((Mqtt3PublishView) message).getDelegate());
    }

    static PacketHeader of(Mqtt5Publish message) {
        if (message.getQos() == MqttQos.AT_MOST_ONCE) {
            return NONE;
        }
        try {
            MqttStatefulPublish packet = (MqttStatefulPublish) PACKET.invokeExact((MqttPublish) message);
            return new PacketHeader(packet.getPacketIdentifier(), packet.isDup());
        } catch (Throwable e) {
            throw new LinkageError("the MQTT library keeps no packet for a message", e);
        }
    }

    private static MethodHandle findPacket() {
        try {
            Class<?> receipt = Class.forName(
                    "com.hivemq.client.internal.mqtt.handler.publish.incoming.MqttIncomingPublishConfirmable");
            MethodHandle flows = then(getter(MqttPublish.class, "confirmable"), getter(receipt, "publishWithFlows"));
            return then(flows, getter(flows.type().returnType(), "publish"));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of the MQTT library keeps its packets elsewhere", e);
        }
    }

    private static MethodHandle getter(Class<?> owner, String name) throws ReflectiveOperationException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return MethodHandles.lookup().unreflectGetter(field);
    }

    private static MethodHandle then(MethodHandle first, MethodHandle second) {
        MethodType joined = second.type().changeParameterType(0, first.type().returnType());
        return MethodHandles.filterReturnValue(first, second.asType(joined));
    }
}
