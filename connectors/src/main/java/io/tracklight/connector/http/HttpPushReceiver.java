package io.tracklight.connector.http;

import io.tracklight.connector.net.Port;
import io.tracklight.connector.net.SizeLimit;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Declares the receiver that clients post records to. */
public final class HttpPushReceiver implements ReceiverType {
    private static final Key<String> PATH = Key.optional(
            "path", ValueType.TEXT, "The only path to take records on, such as `/positions`. Default: any.");
    private static final Key<String> CONTENT_TYPE =
            Key.optional("contentType", ValueType.TEXT, "The only content type to take. Default: any.");
    private static final Key<String> TOKEN = Key.optional(
                    "token",
                    ValueType.TEXT,
                    "What clients must show: as `Authorization: Bearer TOKEN`, as the password of basic authentication,"
                            + " or as `?token=TOKEN`. Required beyond loopback, unless `tls.caFile` checks the clients.")
            .asSecret();
    private static final Key<Long> MAX_BODY_SIZE =
            Key.withDefault("maxBodySize", ValueType.SIZE, "\"16MB\"", "The largest body, unpacked.");
    private static final Key<Integer> MAX_CONNECTIONS = Port.maxConnections(1000);
    private static final Key<Duration> IDLE_TIMEOUT = Key.withDefault(
            "idleTimeout",
            ValueType.DURATION,
            "\"30s\"",
            "A connection that has brought nothing for this long is closed; 0 is never.");
    private static final Spec SPEC = new Spec(
            "HttpPushReceiver",
            "receiver",
            "Listens for HTTP requests and reads the records in each body.",
            """
            It takes POST and PUT, plain or with `Content-Encoding: gzip`. A body may hold any number of records; those \
            that cannot be read go to the dead letters. Without a `token`, requests from web pages are refused.

            | Status | Meaning |
            | --- | --- |
            | 200 | the body is in the journal, on disk |
            | 429, 503 | the stream is behind, or the run is stopping: send it again after `Retry-After` |
            | 400, 413 | the body broke off, cannot be unpacked, or is past `maxBodySize` |
            | 401, 403, 404, 405, 415 | wrong token, origin, path, method, or content type or encoding |

            Under `--once` the node finishes a second after the last request, once it has taken one.""",
            List.of(
                    Port.NUMBER,
                    Port.BIND_ADDRESS,
                    PATH,
                    CONTENT_TYPE,
                    TOKEN,
                    Tls.KEY,
                    MAX_BODY_SIZE,
                    MAX_CONNECTIONS,
                    IDLE_TIMEOUT,
                    Formats.READER,
                    Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Port port = Port.of(settings, context);
        Optional<String> token = settings.find(TOKEN);
        if (token.filter(String::isEmpty).isPresent()) {
            throw context.refuse(settings.span(TOKEN), "the token is empty", "give a long random one");
        }
        if (token.isEmpty() && !port.isLoopback() && !port.tls().checksClients()) {
            throw context.refuse(
                    settings.span(Port.BIND_ADDRESS),
                    "anybody who can reach " + port.address() + " could send records",
                    "add a `token`, such as `\"${PUSH_TOKEN}\"`");
        }
        PushRules rules = new PushRules(
                settings.find(PATH).map(path -> path.startsWith("/") ? path : "/" + path),
                settings.find(CONTENT_TYPE),
                token,
                SizeLimit.of(settings, MAX_BODY_SIZE, context),
                settings.get(MAX_CONNECTIONS),
                settings.get(IDLE_TIMEOUT));
        return new ReceiverPlan.Journalled(reading, (task, inlet) -> PushServer.start(port, rules, task, inlet));
    }
}
