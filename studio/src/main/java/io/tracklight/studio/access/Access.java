package io.tracklight.studio.access;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks every request, and every WebSocket's upgrade, before its route sees it. It uses no cookies. */
public final class Access implements Routes {
    /** Nobody can make a number, or localhost, lead to this machine from a page of theirs, as they can a name. */
    private static final Pattern NO_NAME = Pattern.compile("localhost|[0-9.]+|\\[[0-9a-f:.]+]");

    private static final String BEARER = "Bearer ";

    private final Tokens tokens;
    private final InetAddress bind;
    private final Set<String> hosts = new HashSet<>();
    private final boolean loopbackOnly;
    private final List<Function<String, Optional<Grant>>> issuers = new CopyOnWriteArrayList<>();

    /** Takes the further names under which the studio is reached. With any, it counts as listening beyond loopback. */
    public Access(Tokens tokens, String bind, List<String> names) throws IOException {
        this.tokens = tokens;
        this.bind = InetAddress.getByName(bind);
        loopbackOnly = this.bind.isLoopbackAddress() && names.isEmpty();
        Stream.concat(names.stream(), Stream.of(bind)).forEach(name -> hosts.add(name.toLowerCase(Locale.ROOT)));
        issuers.add(tokens::grantOf);
    }

    public Tokens tokens() {
        return tokens;
    }

    /** Adds tokens of another kind, such as those of shared dashboards. */
    public void honour(Function<String, Optional<Grant>> issuer) {
        issuers.add(issuer);
    }

    public URI address(int port) {
        String host = bind.isAnyLocalAddress() ? "127.0.0.1" : bind.getHostAddress();
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.before(request -> request.header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "strict-origin")
                .header("Cache-Control", "no-store"));
        routes.beforeMatched(this::check);
        routes.wsBeforeUpgrade(this::check);
        routes.options(
                "/*",
                request -> request.header("Access-Control-Allow-Origin", "*")
                        .header("Access-Control-Allow-Headers", "Authorization, Content-Type")
                        .status(204),
                Need.NOTHING);
        routes.get(
                "/api/access",
                request -> request.json(
                        Map.of("loopbackOnly", loopbackOnly, "broadcast", tokens.broadcast(), "read", tokens.read())),
                Need.OWNER);
    }

    /** From {@code Authorization: Bearer}, else from the query, where iServer's clients and WebSockets have it. */
    public static Optional<String> tokenOf(Context request) {
        return Optional.ofNullable(request.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip())
                .or(() -> Optional.ofNullable(request.queryParam("token")));
    }

    private void check(Context request) {
        String host = String.valueOf(request.header("Host")).toLowerCase(Locale.ROOT);
        String name = host.replaceFirst(":\\d+$", "");
        if (!NO_NAME.matcher(name).matches() && !hosts.contains(name)) {
            throw new Refusal(
                    403, "The studio is not known as " + name + ". Start it with --host " + name + " to allow that.");
        }
        Need need =
                request.routeRoles().stream().map(Need.class::cast).findFirst().orElse(Need.OWNER);
        boolean foreign = isForeign(request, host);
        if (need == Need.OWNER && foreign) {
            throw new Refusal(403, "A page of another origin cannot edit or run.");
        } else if (need == Need.READ || need == Need.BROADCAST) {
            request.header("Access-Control-Allow-Origin", "*");
        }
        // An iServer model brings iServer's token, so an unknown one counts as none.
        Optional<Grant> issued = tokenOf(request).flatMap(token -> issuers.stream()
                .flatMap(issuer -> issuer.apply(token).stream())
                .findFirst());
        Grant grant = issued.orElse(
                loopbackOnly && !foreign && !isForwarded(request) ? Grant.of(Need.READ, Need.BROADCAST) : Grant.of());
        String layer = request.pathParamMap().get("layer");
        if (!grant.meets(need) || (need == Need.READ && layer != null && !grant.mayRead(layer))) {
            throw issued.isPresent() ? new Refusal(403, "This token does not allow that.") : unknown(request, need);
        }
        request.attribute(Grant.ATTRIBUTE, grant);
    }

    private static Refusal unknown(Context request, Need need) {
        request.header("WWW-Authenticate", "Bearer");
        return new Refusal(
                401,
                need == Need.OWNER
                        ? "This needs the token in the link that the studio printed at its start."
                        : "This needs a token, as `?token=` or `Authorization: Bearer`. The studio shows them under Connect.");
    }

    /** Whether a page of another origin is behind the request. One that loads an image or a script sends no Origin. */
    private static boolean isForeign(Context request, String host) {
        String origin = request.header("Origin");
        if (origin != null) {
            return !origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase("https://" + host);
        }
        String site = request.header("Sec-Fetch-Site");
        return site != null && !site.equals("same-origin") && !site.equals("none");
    }

    /** A proxy on this machine would make everybody look local. */
    private static boolean isForwarded(Context request) {
        return Stream.of("Forwarded", "X-Forwarded-For", "X-Real-IP").anyMatch(name -> request.header(name) != null);
    }
}
