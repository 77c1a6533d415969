package io.tracklight.connector.mqtt;

import io.tracklight.connector.broker.Broker;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** The broker and protocol version of an MQTT node. */
record Mqtt(Broker broker, Version version) {
    enum Version {
        V3,
        V5
    }

    static final Key<Version> VERSION = Key.withDefault(
            "version",
            new ValueType.Choice<>(
                    new TreeMap<>(Map.of("3.1.1", Version.V3, "5", Version.V5)),
                    Map.of("3", Version.V3, "5.0", Version.V5)),
            "\"5\"",
            "The version of MQTT.");

    static Mqtt of(Settings settings, PlanContext context) {
        return new Mqtt(Broker.of(settings, new Broker.Protocol("mqtt", 1883, 8883), context), settings.get(VERSION));
    }

    /** Every broker must take an ID of this form: 23 letters and digits. */
    static String clientId(long random) {
        return "tracklight" + HexFormat.of().toHexDigits(random).substring(3);
    }
}
