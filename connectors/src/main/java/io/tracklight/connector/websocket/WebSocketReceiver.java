package io.tracklight.connector.websocket;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.net.SizeLimit;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.util.Optional;

/** Declares the receiver that subscribes to a WebSocket. */
public final class WebSocketReceiver implements ReceiverType {
    private static final Key<String> URL = Key.required(
                    "url", ValueType.TEXT, "The `ws://` or `wss://` URL, such as a DataFlow service's `/subscribe`.")
            .asSecret();
    private static final Key<String> SUBSCRIPTION = Key.optional(
                    "subscribeMessage",
                    ValueType.VERBATIM,
                    "Text to send after each connect. It is secret, since it often holds a key. Default: nothing, or for"
                            + " DataFlow a filter that passes everything.")
            .asSecret();
    private static final Key<Long> MAX_MESSAGE_SIZE = Key.withDefault(
            "maxMessageSize", ValueType.SIZE, "\"16MB\"", "A larger message costs the connection, with a warning.");
    private static final Spec SPEC = new Spec(
            "WebSocketReceiver",
            "receiver",
            "Connects to a WebSocket and reads the records in each message.",
            """
            Text and binary messages are journalled before they are read. A connection that fails or closes is made \
            again, after waits that grow to 5 s; what the server sent in between is not seen. DataFlow's acknowledgement \
            of the filter is not data. Under `--once` the node finishes when the server closes in good order.

            """ + Connection.HELP,
            Endpoint.keysAfter(URL, SUBSCRIPTION, MAX_MESSAGE_SIZE, Formats.READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Endpoint endpoint = DataFlow.endpoint(settings, URL, context);
        Optional<String> greeting = settings.find(SUBSCRIPTION).or(() -> DataFlow.filterFor(endpoint));
        SizeLimit limit = SizeLimit.of(settings, MAX_MESSAGE_SIZE, context);
        return new ReceiverPlan.Journalled(
                reading, (task, inlet) -> Subscription.start(endpoint, greeting, limit, task, inlet));
    }
}
