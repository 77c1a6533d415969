package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.net.Reconnecting;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.format.TextOptions;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.util.function.Supplier;

/** Declares the sender that connects to a WebSocket. */
public final class WebSocketClientSender implements SenderType {
    private static final Key<String> URL = Key.required(
                    "path", ValueType.TEXT, "The `ws://` or `wss://` URL, such as a DataFlow service's `/broadcast`.")
            .alias("url")
            .asSecret();
    private static final Key<Boolean> BINARY = Key.withDefault(
            "binary", ValueType.BOOLEAN, "false", "Sends binary messages, as a format that is not UTF-8 text needs.");
    private static final Spec SPEC = new Spec(
            "WebSocketClientSender",
            "sender",
            "Connects to a WebSocket and sends each record as a message.",
            """
            While the server is down or slow, the stream waits for it. Answers are thrown away. A checkpoint waits until \
            the server has answered a ping sent after the last record, and if a connection breaks before that, the \
            records since the last checkpoint are sent again. That shows that the server has read them, but not that it \
            has kept them. A record for whose size the server closes the connection (code 1009) goes to the dead \
            letters. With `timeout` 0 there are no pings, and so neither of these promises.

            """ + Connection.HELP,
            Endpoint.keysAfter(URL, BINARY, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        Endpoint endpoint = DataFlow.endpoint(settings, URL, context);
        boolean binary = settings.get(BINARY);
        if (!binary
                && !settings.get(Formats.FORMATTER)
                        .settings()
                        .find(TextOptions.CHARSET)
                        .orElse(UTF_8)
                        .equals(UTF_8)) {
            throw context.refuse(
                    settings.span(Formats.FORMATTER),
                    "a text message must be UTF-8",
                    "remove `charset`, or set `\"binary\": true`");
        }
        return new SenderPlan(
                1, false, Reconnecting.over(task -> new Publisher(endpoint, binary, encoders.get(), task)));
    }
}
