package io.tracklight.connector.http;

import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.format.TextOptions;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.net.URL;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Declares the sender that makes HTTP requests. */
public final class HttpSender implements SenderType {
    /** The methods that carry a body. */
    enum Method {
        POST,
        PUT,
        PATCH
    }

    private static final Key<String> URL = Key.required(
                    "url", ValueType.TEXT, "The `http://` or `https://` URL to send to.")
            .asSecret();
    private static final Key<Method> METHOD =
            Key.withDefault("method", ValueType.choice(Method.class), "\"POST\"", "The request's method.");
    private static final Key<Integer> RECORDS = Key.withDefault(
            "recordsPerRequest",
            ValueType.whole(1, 2048),
            "1",
            "The most records in one body, a line each. The node never waits for a body to fill.");
    private static final Spec SPEC = new Spec(
            "HttpSender",
            "sender",
            "Sends records to a URL, such as a webhook.",
            """
            Each task makes one request at a time, which keeps an object's records in order. A record is delivered once \
            the server has answered 2xx. The header `Idempotency-Key` is the record's event ID, or for several records the \
            first one's and a hash, so a retry has the same key. After a crash records may fall into other bodies, so only \
            single records keep their key then. `Content-Type` follows the formatter unless `headers` gives it.

            A record that is answered with 400, 409, 413 or 422 goes to the dead letters, with the start of the answer; a \
            refused body of several is halved until the bad ones are found. On any other answer, a redirect included, the \
            stream waits and the request is made again, after the pause that `Retry-After` asks for.""",
            Endpoint.keysAfter(URL, METHOD, RECORDS, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        Endpoint endpoint = Endpoint.ofWebhook(settings, URL, context);
        int records = settings.get(RECORDS);
        Poster.Shape shape = new Poster.Shape(
                settings.get(METHOD).name(),
                endpoint.headers().getOrDefault("Content-Type", contentType(settings.get(Formats.FORMATTER), records)),
                records,
                UnaryOperator.identity());
        Map<Integer, Poster.Progress> progress = new ConcurrentHashMap<>();
        return new SenderPlan(
                Integer.MAX_VALUE,
                true,
                task -> new Poster(
                        endpoint,
                        shape,
                        encoders.get(),
                        progress.computeIfAbsent(task.taskIndex(), index -> new Poster.Progress())));
    }

    /** Posts each record as the JSON that the encoder makes of it, and treats the answers as this node does. */
    public static Sender postingJson(Endpoint endpoint, Encoder bodies, UnaryOperator<String> keying) {
        return new Poster(
                endpoint,
                new Poster.Shape(Method.POST.name(), "application/json", 1, keying),
                bodies,
                new Poster.Progress());
    }

    private static String contentType(ChosenFormat format, int records) {
        return switch (format.type().spec().name()) {
            case "CSVFormatter" ->
                "text/csv; charset="
                        + format.settings().get(TextOptions.CHARSET).name();
            case "JsonFormatter", "GeoJsonFormatter" -> records == 1 ? "application/json" : "application/x-ndjson";
            default -> "application/octet-stream";
        };
    }
}
