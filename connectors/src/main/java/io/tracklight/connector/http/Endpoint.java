package io.tracklight.connector.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL with the headers, credentials, time-outs and certificates that a model gives for it. Loads no HTTP library. */
public final class Endpoint {
    public static final Key<Map<Text, String>> HEADERS = Key.withDefault(
            "headers",
            ValueType.mapOf(ValueType.TEXT),
            "{}",
            "Headers for every request. Values under names that end in `Authorization`, `Token` or `API-Key` are secret.");
    public static final Key<String> USER = Key.optional(
                    "userName", ValueType.TEXT, "The user for basic authentication.")
            .alias("user");
    public static final Key<String> PASSWORD = Key.optional("password", ValueType.VERBATIM, "That user's password.")
            .asSecret();
    public static final Key<String> TOKEN = Key.optional(
                    "token", ValueType.TEXT, "Sent as `Authorization: Bearer TOKEN`.")
            .asSecret();
    public static final Key<Duration> CONNECT_TIMEOUT =
            Key.withDefault("connectTimeout", ValueType.DURATION, "\"10s\"", "How long one try to connect may take.");
    public static final Key<Duration> TIMEOUT = Key.withDefault(
            "timeout", ValueType.DURATION, "\"30s\"", "How long the server may stay silent; 0 is for ever.");

    private static final Pattern URL = Pattern.compile(
            "(?i)([a-z]++)://(?:([^/?#\\s]*)@)?(\\[[\\p{XDigit}:.]++]|[\\p{L}\\p{N}._-]++)(?::(\\d{1,5}))?([/?#].*)?");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]*");

    private final String url;
    private final boolean secretPath;
    private final Map<String, String> headers;
    private final Duration connectTimeout;
    private final Duration timeout;
    private final Tls tls;

    /** Outlasts a client, since a sender gets a new one after each failure. */
    private final RetryAfter retryAfter = new RetryAfter();

    private Endpoint(String url, boolean secretPath, Map<String, String> headers, Settings settings, Tls tls) {
        this.url = url;
        this.secretPath = secretPath;
        this.headers = headers;
        this.tls = tls;
        connectTimeout = settings.find(CONNECT_TIMEOUT).orElse(Duration.ofSeconds(10));
        timeout = settings.find(TIMEOUT).orElse(Duration.ofSeconds(30));
    }

    /** A node's own keys, and then those that every HTTP client has. A node may also list only some of the latter. */
    public static List<Key<?>> keysAfter(Key<?>... own) {
        List<Key<?>> keys = new ArrayList<>(List.of(own));
        keys.addAll(List.of(HEADERS, USER, PASSWORD, TOKEN, Tls.KEY, CONNECT_TIMEOUT, TIMEOUT));
        return keys;
    }

    /** Plans the {@code http} or {@code https} URL under that key. */
    public static Endpoint of(Settings settings, Key<String> url, PlanContext context) {
        return of(settings.get(url), settings.span(url), "http", settings, context);
    }

    /**
     * Plans a URL, which may hold {@code user:password@}.
     *
     * @param scheme {@code http} or {@code ws}; the same with an {@code s} is taken too
     */
    public static Endpoint of(String url, Span span, String scheme, Settings settings, PlanContext context) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches() || !parts.group(1).matches("(?i)" + scheme + "s?") || !isPort(parts.group(4))) {
            throw context.refuse(
                    span,
                    "this is not a URL that starts with `" + scheme + "://` or `" + scheme + "s://`",
                    "write it like `" + scheme + "://localhost:8080/path`");
        }
        Tls tls = Tls.of(settings, context);
        if (tls.isGiven() && parts.group(1).equalsIgnoreCase(scheme)) {
            throw context.refuse(
                    span, "`tls` is given, but this URL does not use it", "start it with `" + scheme + "s://`");
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        String login = parts.group(2);
        if (login != null) {
            headers.put("Authorization", basic(decoded(login.contains(":") ? login : login + ":")));
        }
        addHeaders(headers, settings, context);
        String bare = login == null ? url : url.substring(0, parts.start(2)) + url.substring(parts.start(3));
        return new Endpoint(bare, false, headers, settings, tls);
    }

    /** Plans the URL of a webhook. Its path is often its only credential, so messages leave that out. */
    public static Endpoint ofWebhook(Settings settings, Key<String> url, PlanContext context) {
        Endpoint whole = of(settings, url, context);
        return new Endpoint(whole.url, true, whole.headers, settings, whole.tls);
    }

    private static boolean isPort(@Nullable String digits) {
        return digits == null || (Integer.parseInt(digits) > 0 && Integer.parseInt(digits) <= 65535);
    }

    /** Undoes the percent escapes of a part of a URL; a lone {@code %} and a {@code +} stay. */
    public static String decoded(String login) {
        return URLDecoder.decode(login.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    private static void addHeaders(Map<String, String> headers, Settings settings, PlanContext context) {
        settings.find(USER)
                .ifPresent(user -> headers.put(
                        "Authorization",
                        basic(user + ":" + settings.find(PASSWORD).orElse(""))));
        if (settings.has(PASSWORD) && !settings.has(USER)) {
            throw context.refuse(settings.span(PASSWORD), "a password needs a user", "add `userName`");
        }
        if (settings.has(TOKEN) && settings.has(USER)) {
            throw context.refuse(settings.span(TOKEN), "a request has one login", "give `token` or `userName`");
        }
        settings.find(TOKEN)
                .ifPresent(token ->
                        headers.put("Authorization", "Bearer " + checked(token, settings.span(TOKEN), context)));
        settings.find(HEADERS).orElse(Map.of()).forEach((name, value) -> {
            if (!HEADER_NAME.matcher(name.value()).matches()) {
                throw context.refuse(name.span(), "this is not a header's name", "write it like `X-Fleet-Id`");
            }
            headers.put(name.value(), checked(value, name.span(), context));
        });
    }

    private static String checked(String value, Span span, PlanContext context) {
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw context.refuse(
                    span,
                    "a header holds one line of ASCII",
                    "remove the line break, or percent-encode the other characters");
        }
        return value;
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    /** Without the user and password, but with the query. */
    public String url() {
        return url;
    }

    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    public Duration connectTimeout() {
        return connectTimeout;
    }

    public Duration timeout() {
        return timeout;
    }

    public Tls tls() {
        return tls;
    }

    RetryAfter retryAfter() {
        return retryAfter;
    }

    /** For messages: this URL or one that it leads to, without the query, where keys often stand, or a secret path. */
    String shown(String address) {
        String bare = address.split("[?#]", 2)[0];
        return secretPath ? bare.replaceFirst("^((?:\\w+://[^/]+)?+/?+).+", "$1…") : bare;
    }

    boolean hasSecretPath() {
        return secretPath;
    }

    @Override
    public String toString() {
        return shown(url);
    }
}
