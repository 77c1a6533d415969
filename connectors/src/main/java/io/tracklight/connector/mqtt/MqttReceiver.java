package io.tracklight.connector.mqtt;

import io.tracklight.connector.broker.BrokerFeed;
import io.tracklight.connector.broker.Content;
import io.tracklight.format.Formats;
import io.tracklight.model.Settings;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;

/** Declares the receiver of MQTT topics. */
public final class MqttReceiver implements ReceiverType {
    private static final Spec SPEC = new Spec(
            "MqttReceiver",
            "receiver",
            "Subscribes to topics of an MQTT broker.",
            """
            It subscribes with QoS 1 in a lasting session, so the broker keeps what is published with QoS 1 or 2 while \
            the node is away, up to the broker's own limit. A field with `"attribute": "topic"` holds the message's \
            topic.

            """ + BrokerFeed.HELP,
            Interest.keys(Formats.READER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        return Interest.plan(settings, settings.get(Formats.READER), Content::of, context);
    }
}
