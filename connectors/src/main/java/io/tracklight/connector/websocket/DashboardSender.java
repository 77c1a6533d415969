package io.tracklight.connector.websocket;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.Fencing;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import io.tracklight.node.StudioLink;
import io.tracklight.text.Percent;
import java.util.List;

/** Declares the sender that feeds a live layer of the studio. */
public final class DashboardSender implements SenderType {
    private static final Key<String> LAYER =
            Key.optional("layer", ValueType.TEXT, "The layer's name. Default: the node's.");
    private static final Key<String> URL = Key.optional(
                    "url",
                    ValueType.TEXT,
                    "The studio's `http://` or `https://` address. Default: that of the studio that started the run,"
                            + " else `TRACKLIGHT_STUDIO`, else `http://127.0.0.1:8800`.")
            .asSecret();
    private static final Spec SPEC = new Spec(
            "DashboardSender",
            "sender",
            "Shows the records as a live layer of the studio.",
            """
            The layer also gets the fields, the ID field, the CRS, the event time, and the fences and fence events of \
            the nodes before this one. See [live layers](live-layers.md).

            The stream does not wait for the studio, except that under `--once` a checkpoint gives it up to 5 s to catch \
            up. Records that flow while it is away are counted as untaken, and not \
            kept. So are the oldest ones once 32 MB are waiting, and any of more than 1 MB. Fence events have 16 MB of \
            their own, and go first. On a cluster, set `url` to an address that the workers can reach, and `token`.""",
            List.of(LAYER, URL, Endpoint.TOKEN, Endpoint.HEADERS, Tls.KEY, Endpoint.CONNECT_TIMEOUT, Endpoint.TIMEOUT));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        String layer = settings.find(LAYER).orElse(context.nodeName());
        if (!LayerProtocol.isName(layer)) {
            throw context.refuse(
                    settings.span(LAYER), "this cannot name a layer", "give `layer` " + LayerProtocol.NAME_RULE);
        }
        String studio = settings.find(URL).orElseGet(DashboardSender::usualStudio);
        // Checked as it was written, so that a mistake is told in its own terms.
        Endpoint.of(studio, settings.span(URL), "http", settings, context);
        Endpoint endpoint = Endpoint.of(broadcastUrl(studio, layer), settings.span(URL), "ws", settings, context);
        List<Fencing> fencing = context.fencingAbove();
        return new SenderPlan(1, false, task -> new LayerFeed(endpoint, input, fencing, task));
    }

    private static String usualStudio() {
        return StudioLink.ofProcess().map(link -> link.url().toString()).orElse("http://127.0.0.1:8800");
    }

    /** Keeps the query, where a token may stand. */
    private static String broadcastUrl(String studio, String layer) {
        String[] parts = studio.split("#", 2)[0].split("\\?", 2);
        return "ws" + parts[0].substring("http".length()).replaceFirst("/$", "") + "/iserver/services/"
                + Percent.encode(layer) + "/dataflow/broadcast"
                + (parts.length == 1 ? "" : "?" + parts[1]);
    }
}
