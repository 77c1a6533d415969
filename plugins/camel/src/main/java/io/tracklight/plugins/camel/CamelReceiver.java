package io.tracklight.plugins.camel;

import static java.util.Objects.requireNonNull;

import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Declares the receiver of an Apache Camel endpoint. */
public final class CamelReceiver implements ReceiverType {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][\\w+.-]*):");

    private static final Key<String> URI = Key.required(
                    "uri", ValueType.TEXT, "The endpoint, such as `file:inbox?move=done`.")
            .alias("url", "sourceRoute")
            .asSecret();
    private static final Key<Map<Text, String>> OPTIONS = Key.optional(
            "componentOptions",
            ValueType.mapOf(ValueType.TEXT),
            "Options of the component itself, which a URI cannot hold, such as a broker's address.");
    private static final Key<Boolean> ACKNOWLEDGE = Key.withDefault(
            "acknowledge",
            ValueType.BOOLEAN,
            "true",
            "Syncs the journal before each exchange ends. `false` is far quicker, for sources that take no"
                    + " acknowledgement, such as a socket.");
    private static final Spec SPEC = new Spec(
            "CamelReceiver",
            "receiver",
            "Receives from any Apache Camel endpoint.",
            """
            The body of each exchange is a message, which may hold several records. Bytes, text, files and streams go to \
            the `reader` as they are; a map or a list, such as a database row, goes as JSON. An exchange ends, and so is \
            acknowledged, moved or deleted, only once the journal has it on disk. A crash between the two repeats it \
            under a new event ID.

            The components `file`, `timer` and `scheduler` are built in. Any other is one more plug-in: its jar and the \
            jars that it depends on, of the same Camel version. An endpoint that cannot start is tried again; after that, \
            reconnecting is up to the component and its options. Paths and addresses in the URI are Camel's own: paths \
            start at the current folder, and `--bind` and `--map-path` do not reach them.

            Under `--once` the node finishes when nothing has come for `sparkParameter.interval`, or two seconds if that \
            is longer.""",
            List.of(URI, OPTIONS, ACKNOWLEDGE, Formats.READER, Formats.METADATA));

    /** What a task needs of the model. */
    record Source(String uri, String scheme, Map<String, Object> options, boolean acknowledge, Duration quiet) {
        /** Without the credentials and options. */
        String name() {
            return uri.replaceFirst("(?s)\\?.*", "").replaceFirst("//[^/]*@", "//");
        }
    }

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Map<String, Object> options = new LinkedHashMap<>();
        settings.find(OPTIONS).orElse(Map.of()).forEach((name, value) -> options.put(name.value(), value));
        Source source = new Source(
                settings.get(URI),
                component(settings, context),
                options,
                settings.get(ACKNOWLEDGE),
                Duration.ofMillis(Math.max(2000, context.interval().toMillis())));
        return new ReceiverPlan.Journalled(reading, (task, inlet) -> Route.start(source, task, inlet));
    }

    /** Looks where Camel would, without loading it. */
    private static String component(Settings settings, PlanContext context) {
        Matcher start = SCHEME.matcher(settings.get(URI));
        if (!start.lookingAt()) {
            throw context.refuse(
                    settings.span(URI), "`uri` names no Camel component", "write it like `file:inbox?delete=true`");
        }
        String scheme = start.group(1);
        if (CamelReceiver.class.getResource("/META-INF/services/org/apache/camel/component/" + scheme) == null) {
            throw context.refuse(
                    settings.span(URI),
                    "the Camel component `" + scheme + "` is not loaded",
                    "put its jar (usually org.apache.camel:camel-" + scheme + ", version " + camelVersion()
                            + ") and the jars that it depends on in a folder, and add `--plugin FOLDER`; see"
                            + " docs/plugins.md");
        }
        return scheme;
    }

    private static String camelVersion() {
        try (InputStream in = requireNonNull(CamelReceiver.class.getResourceAsStream(
                "/META-INF/maven/org.apache.camel/camel-base-engine/pom.properties"))) {
            Properties build = new Properties();
            build.load(in);
            return requireNonNull(build.getProperty("version"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
