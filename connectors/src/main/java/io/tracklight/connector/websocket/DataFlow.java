package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.node.PlanContext;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What iServer's DataFlow service adds to a plain WebSocket. */
final class DataFlow {
    private static final Pattern ENDPOINT = Pattern.compile("[^?#]*/dataflow/(?:broadcast|subscribe)/?(\\?[^#]*)?");

    /** As SuperMap's own client writes it, which is not JSON. */
    private static final String NO_FILTER = "{'filterParam':{'prjCoordSys':null,'excludeField':null,'geometry':null}}";

    private DataFlow() {}

    /** Plans any WebSocket URL. DataFlow looks for the token in the query. */
    static Endpoint endpoint(Settings settings, Key<String> key, PlanContext context) {
        String url = settings.get(key);
        Matcher parts = ENDPOINT.matcher(url);
        if (parts.matches() && settings.has(Endpoint.TOKEN)) {
            url += (parts.group(1) == null ? "?token=" : "&token=")
                    + URLEncoder.encode(settings.get(Endpoint.TOKEN), UTF_8);
        }
        return Endpoint.of(url, settings.span(key), "ws", settings, context);
    }

    static boolean serves(Endpoint endpoint) {
        return ENDPOINT.matcher(endpoint.url()).matches();
    }

    static Optional<String> filterFor(Endpoint endpoint) {
        return serves(endpoint) ? Optional.of(NO_FILTER) : Optional.empty();
    }

    /** The service marks it by one word alone, which a feature may hold too; but a feature has properties. */
    static boolean isAcknowledgement(byte[] bytes, int from, int length) {
        String text = new String(bytes, from, length, ISO_8859_1);
        return text.contains("filterParam") && !text.contains("\"properties\"");
    }
}
