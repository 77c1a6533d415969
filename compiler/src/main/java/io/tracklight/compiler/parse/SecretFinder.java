package io.tracklight.compiler.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Json;
import io.tracklight.model.Key;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.plan.Secrets;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a model's passwords and tokens: the values of keys that are declared secret, and the credentials in any URL.
 * Where no declaration reaches, as in a node of an unknown class or in broken JSON, it goes by the key's name.
 */
public final class SecretFinder {
    /** Hiding a shorter one wherever its letters occur would garble messages and dead letters, and give it away. */
    private static final int SHORTEST_HIDDEN = 4;

    private static final String SECRET_WORD =
            "(?:passw(?:or)?d|pwd|secret|token|api[-_.]?key|authorization|jaas\\.config|keystore\\.key)";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)" + SECRET_WORD + "$");
    private static final Pattern ADDRESS_NAME = Pattern.compile("(?i)(?:url|uri|path|servers?)$");
    private static final Pattern ONLY_A_VARIABLE = Pattern.compile("\\$\\{[\\w.-]++}");

    private static final String IN_PATH = "[^?#\\s\"`]";
    private static final String IN_SEGMENT = "[^/?#\\s\"`]";

    /** Twenty letters and digits, with a digit among them, or the start of a UUID. */
    private static final String RANDOM =
            "(?:(?=[a-z]{0,19}+\\d)[a-z\\d]{20}|\\p{XDigit}{8}-\\p{XDigit}{4}-\\p{XDigit}{4}-)";

    /** In each pattern, the first group is the secret. */
    private static final List<Pattern> IN_URLS = List.of(
            Pattern.compile("://[^/\\s:\"]{0,200}+:([^\\s\"/]{1,2000})@"),
            Pattern.compile("(?i)(?:http|ws)s?://([^/\\s:\"@]++)@"),
            Pattern.compile("(?i)[?&;][\\w.-]{0,40}(?:" + SECRET_WORD + "|key|sig|signature|auth)=([^&;#\\s\"`]++)"));

    /**
     * The path of a webhook, and any other from a segment that looks like a random key. These are guesses, and may as
     * well be an ID that the records carry, so they are masked where they are written and not wherever they occur.
     */
    private static final List<Pattern> IN_PATHS = List.of(
            Pattern.compile(
                    "(?i)https?://" + IN_PATH + "{0,300}?hook" + IN_SEGMENT + "{0,200}+/(" + IN_PATH + "{12,}+)"),
            Pattern.compile("(?i)https?://" + IN_PATH + "{1,300}?/((?=" + IN_SEGMENT + "{0,200}?" + RANDOM + ")"
                    + IN_PATH + "++)"));

    private static final List<Pattern> UNDER_SECRET_NAMES = List.of(
            Pattern.compile("(?i)" + SECRET_WORD + " *+[\"']?+\\s*+:?\\s*+\"((?:[^\"\\\\\\n]++|\\\\.)*+)"),
            Pattern.compile("(?i)" + SECRET_WORD + " *+[\"']?\\s*+:\\s*+([^\"\\s,}][^,}\\n]*+)"));

    private final Set<String> values = new LinkedHashSet<>();
    private final List<Span> places = new ArrayList<>();

    /** Searches an object, which need not fit its keys. */
    void search(Json.Members object, List<Key<?>> keys) {
        search(object, new ValueType.ObjectOf(keys), false);
    }

    private void search(Json json, @Nullable ValueType<?> type, boolean secret) {
        if (type instanceof ValueType.ListOf<?> list) {
            search(json, list.items(), secret);
        } else if (json instanceof Json.Items list) {
            list.items().forEach(item -> search(item, type, secret));
        } else if (json instanceof Json.Members object) {
            object.members().forEach(member -> search(member, type, secret));
        } else if (json instanceof Json.Literal literal
                && !literal.isNull()
                && literal.kind() != Json.Literal.Kind.BOOLEAN) {
            Text text = literal.text();
            if (secret && !ValueType.NAME.equals(type)) {
                add(text, 0, text.value().length());
            }
            for (Pattern pattern : IN_URLS) {
                pattern.matcher(text.value()).results().forEach(match -> add(text, match.start(1), match.end(1)));
            }
            for (Pattern pattern : IN_PATHS) {
                pattern.matcher(text.value()).results().forEach(match -> addPlace(text, match.start(1), match.end(1)));
            }
        }
    }

    private void search(Json.Member member, @Nullable ValueType<?> owner, boolean withinSecret) {
        Key<?> key = owner instanceof ValueType.ObjectOf declared
                ? Binder.keyOf(member, declared.keys()).orElse(null)
                : null;
        if (key != null) {
            search(member.value(), key.type(), withinSecret || isWhollySecret(key));
        } else if (!member.isNamed(ModelKeys.STREAM.name()) || !(member.value() instanceof Json.Members)) {
            boolean named = SECRET_NAME.matcher(member.key().value().strip()).find();
            search(
                    member.value(),
                    owner instanceof ValueType.MapOf<?> map ? map.values() : null,
                    withinSecret || named);
        }
    }

    private void addPlace(Text text, int from, int to) {
        if (!ONLY_A_VARIABLE.matcher(text.value().substring(from, to)).matches()) {
            places.add(text.span(from, to));
        }
    }

    private void add(Text text, int from, int to) {
        String value = text.value().substring(from, to).strip();
        if (ONLY_A_VARIABLE.matcher(value).matches()) {
            return;
        }
        places.add(text.span(from, to));
        values.add(value);
        try {
            values.add(URLDecoder.decode(value.replace("+", "%2B"), UTF_8));
        } catch (IllegalArgumentException notEncoded) {
            // Then no client will show it in another form.
        }
    }

    /** False for an address, of which only the credentials are secret. */
    public static boolean isWhollySecret(Key<?> key) {
        return key.secret() && !ADDRESS_NAME.matcher(key.name()).find();
    }

    /** Where the secrets are written. */
    public List<Span> places() {
        return List.copyOf(places);
    }

    public Secrets secrets() {
        return new Secrets(values.stream()
                .filter(value -> value.length() >= SHORTEST_HIDDEN)
                .toList());
    }

    /** The same diagnostics with no secret in their words or in the text that they quote. */
    public List<Diagnostic> hideIn(List<Diagnostic> diagnostics) {
        Secrets secrets = secrets();
        Map<String, String> masked = new HashMap<>();
        List<Diagnostic> hidden = new ArrayList<>();
        for (Diagnostic diagnostic : diagnostics) {
            Span span = diagnostic.span();
            hidden.add(new Diagnostic(
                    diagnostic.severity(),
                    new Span(
                            span.file(), masked.computeIfAbsent(span.text(), this::maskSource), span.from(), span.to()),
                    maskUrls(secrets.hide(diagnostic.message())),
                    maskUrls(secrets.hide(diagnostic.hint()))));
        }
        return hidden;
    }

    /** Keeps the length, so that spans still fit. */
    private String maskSource(String text) {
        char[] masked = mask(maskUrls(text), UNDER_SECRET_NAMES).toCharArray();
        for (Span place : places) {
            if (place.text().equals(text)) {
                Arrays.fill(masked, place.from(), place.to(), '*');
            }
        }
        return new String(masked);
    }

    private static String maskUrls(String text) {
        return mask(mask(text, IN_URLS), IN_PATHS);
    }

    private static String mask(String text, List<Pattern> patterns) {
        char[] masked = text.toCharArray();
        for (Pattern pattern : patterns) {
            for (Matcher match = pattern.matcher(text); match.find(); ) {
                if (!ONLY_A_VARIABLE.matcher(match.group(1)).matches()) {
                    Arrays.fill(masked, match.start(1), match.end(1), '*');
                }
            }
        }
        return new String(masked);
    }
}
