package io.tracklight.studio.access;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import io.javalin.websocket.WsContext;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a caller may do.
 *
 * @param layers asked at each use, so that a grant can follow a dashboard's changes and its link's revocation
 */
public record Grant(Set<Need> needs, Predicate<String> layers) {
    static final String ATTRIBUTE = Grant.class.getName();

    static Grant of(Need... needs) {
        Set<Need> met = Set.of(needs);
        return new Grant(met, layer -> met.contains(Need.READ));
    }

    /** Reads those layers, and does nothing else. */
    public static Grant toRead(Predicate<String> layers) {
        return new Grant(Set.of(Need.READ), layers);
    }

    public static Grant of(Context request) {
        return requireNonNull(request.attribute(ATTRIBUTE));
    }

    public static Grant of(WsContext socket) {
        return requireNonNull(socket.attribute(ATTRIBUTE));
    }

    public boolean meets(Need need) {
        return need == Need.NOTHING || needs.contains(need);
    }

    public boolean mayRead(String layer) {
        return layers.test(layer);
    }
}
