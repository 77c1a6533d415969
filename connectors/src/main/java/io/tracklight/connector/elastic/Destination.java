package io.tracklight.connector.elastic;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The index that a model names, and what goes into it.
 *
 * @param type empty where the model names none
 */
record Destination(Endpoint endpoint, String index, Optional<String> type, Documents documents) {
    static final String TYPE_HELP =
            "The mapping type, for Elasticsearch 6; later servers have none. Default: the index's own, else `_doc`.";
    static final String HELP = """
            A document holds the fields, with times in ISO 8601, and the position as a `geo_point` or `geo_shape`. \
            An index that is absent is made, and fields that it does not map yet are added to its mapping. Records go \
            in bulk requests. One that the index refuses is one dead letter; a server that is busy (429) or read-only \
            holds the stream back.""";

    private static final Key<String> URL = Key.required(
            "url", ValueType.TEXT, "The server: a host, a host and port, or a URL such as `https://search:9200`.");
    private static final Key<Integer> PORT = Key.optional(
            "port", ValueType.whole(1, 65535), "Where `url` has none. Default: 9200, or for a whole URL its scheme's.");
    private static final Key<ChosenFormat> FORMATTER = Key.optional(
            "formatter", ValueType.FORMAT, "Taken for iServer's models; it does not change the documents.");

    private static final int USUAL_PORT = 9200;
    private static final Pattern ADDRESS = Pattern.compile("(\\w+://(?:[^/]*@)?)?([^/@]*?)(?::(\\d+))?(/.*)?");
    private static final Pattern INDEX_NAME = Pattern.compile("(?![-_+]|\\.\\.?$)[^\\\\/*?\"<>|,#:\\s\\p{Lu}\\p{Cc}]+");

    static List<Key<?>> keysWith(Key<?>... own) {
        return Endpoint.keysAfter(
                Stream.of(List.of(URL, PORT), List.of(own), List.of(Documents.GEOMETRY_FIELD, FORMATTER))
                        .flatMap(List::stream)
                        .toArray(Key<?>[]::new));
    }

    static Destination of(
            Settings settings, Key<Text> indexKey, Key<String> typeKey, Documents documents, PlanContext context) {
        Text index = settings.get(indexKey);
        if (!INDEX_NAME.matcher(index.value()).matches()) {
            throw context.refuse(
                    index.span(),
                    "`" + index + "` cannot be the name of an index",
                    "use lower-case letters and digits, with `-`, `_` or `.` between them");
        }
        Optional<String> type = settings.find(typeKey).filter(name -> !name.isEmpty());
        if (type.filter(name -> !name.equals("_doc") && name.matches("[._].*")).isPresent()) {
            throw context.refuse(
                    settings.span(typeKey), "a type's name cannot start with `.` or `_`", "choose another, or `_doc`");
        }
        Endpoint endpoint = Endpoint.of(url(settings, context), settings.span(URL), "http", settings, context);
        return new Destination(endpoint, index.value(), type, documents);
    }

    private static String url(Settings settings, PlanContext context) {
        Matcher parts = ADDRESS.matcher(settings.get(URL));
        if (!parts.matches()) {
            return settings.get(URL);
        }
        Optional<String> port = settings.find(PORT).map(String::valueOf);
        Optional<String> own = Optional.ofNullable(parts.group(3));
        if (own.isPresent() && port.isPresent() && !own.equals(port)) {
            throw context.refuse(settings.span(PORT), "`url` names another port", "remove one of the two");
        }
        boolean bare = parts.group(1) == null;
        return (bare ? (settings.has(Tls.KEY) ? "https://" : "http://") : parts.group(1))
                + parts.group(2)
                + own.or(() -> port).map(number -> ":" + number).orElse(bare ? ":" + USUAL_PORT : "")
                + Objects.requireNonNullElse(parts.group(4), "");
    }
}
