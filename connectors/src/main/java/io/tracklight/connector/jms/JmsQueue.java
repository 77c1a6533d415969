package io.tracklight.connector.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.broker.Broker;
import io.tracklight.connector.broker.Content;
import io.tracklight.format.TextOptions;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Trouble;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A queue as a model names it.
 *
 * @param charset that of the node's format, in which a text message is handed to it; null for a format of bytes
 */
record JmsQueue(
        Provider provider,
        Broker broker,
        String name,
        String virtualHost,
        @Nullable Charset charset) {
    static final String EVENT_ID = "eventId";
    static final String NOT_TEXT_OR_BYTES =
            "the message is neither a TextMessage nor a BytesMessage, and was not unpacked";

    static final Key<Provider> PROVIDER = Key.required(
                    "jdniName",
                    Provider.NAMES,
                    "The kind of broker. The name is looked up, and never loaded as a class.")
            .alias("jndiName");
    static final Key<String> NAME =
            Key.required("queueName", ValueType.TEXT, "The queue, which is made if it is missing.");
    static final Key<String> VIRTUAL_HOST =
            Key.withDefault("virtualHost", ValueType.TEXT, "\"/\"", "RabbitMQ's virtual host.");

    private static final int LONGEST_NAME = 255;

    static JmsQueue of(Settings settings, ChosenFormat format, PlanContext context) {
        Provider provider = settings.get(PROVIDER);
        String name = settings.get(NAME);
        if (name.isEmpty() || name.getBytes(UTF_8).length > LONGEST_NAME) {
            throw context.refuse(settings.span(NAME), "a queue's name has 1 to 255 bytes", "write it like `positions`");
        }
        Broker broker = Broker.of(settings, provider.protocol, context);
        if (provider == Provider.ACTIVEMQ && broker.address().host().contains("_")) {
            throw context.refuse(
                    settings.span(),
                    "ActiveMQ's client takes no host name with `_` in it",
                    "give another name, or the IP address");
        }
        return new JmsQueue(
                provider,
                broker,
                name,
                settings.get(VIRTUAL_HOST),
                format.settings().find(TextOptions.CHARSET).orElse(null));
    }

    /** A text message as the reader wants it. */
    Content content(String text) {
        return Content.of(text.getBytes(charset == null ? UTF_8 : charset));
    }

    IOException refused(String why, Throwable cause) {
        return new IOException(broker + " refuses the queue " + name + ": " + Trouble.quote(why), cause);
    }
}
