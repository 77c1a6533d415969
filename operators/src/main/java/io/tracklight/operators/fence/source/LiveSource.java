package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.FenceLoader.CONNECTION;
import static io.tracklight.operators.fence.source.SourceKeys.INFO;
import static io.tracklight.operators.fence.source.SourceKeys.SERVER;
import static io.tracklight.operators.fence.source.SourceKeys.TYPE;
import static java.util.Objects.requireNonNull;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A {@code connection} that is read while the model runs. Planning one contacts nothing. */
public final class LiveSource {
    public static final Key<Duration> RELOAD_EVERY = Key.optional(
            "reloadEvery",
            ValueType.DURATION,
            "How often to look whether `connection` has changed, such as `\"2s\"`. Without it, a file is read once, and"
                    + " a URL or database at every `sparkParameter.interval`.");

    private static final Pattern URL = Pattern.compile("(?i)https?://");

    /** A file that has stood still for this long is taken as written. */
    private static final long SETTLE_MILLIS = 200;

    private interface Opener {
        Origin open() throws IOException;
    }

    private final Settings node;
    private final int epsg;
    private final List<Text> attributes;
    private final Duration period;
    private final Map<Settings, Opener> openers = new LinkedHashMap<>();

    private LiveSource(Settings node, int epsg, List<Text> attributes, PlanContext context) {
        this.node = node;
        this.epsg = epsg;
        this.attributes = attributes;
        period = node.find(RELOAD_EVERY).orElse(context.interval());
        if (period.isZero()) {
            throw context.refuse(node.span(RELOAD_EVERY), "`reloadEvery` must be more than 0", "write it like \"2s\"");
        }
        FileKind kind = node.get(CONNECTION).get(TYPE);
        FenceLoader.items(node, context).forEach(item -> openers.put(item, opener(item, kind, context)));
    }

    /** Empty where the fences are read once, or the node has no {@code connection}. */
    public static Optional<LiveSource> plan(Settings node, int epsg, List<Text> attributes, PlanContext context) {
        return node.has(CONNECTION) && (node.has(RELOAD_EVERY) || isRemote(node, context))
                ? Optional.of(new LiveSource(node, epsg, attributes, context))
                : Optional.empty();
    }

    /** Whether some of the fences are on a server, so that only a running model may read them. */
    public static boolean isRemote(Settings node, PlanContext context) {
        Settings connection = node.get(CONNECTION);
        return connection.get(TYPE).isServer() || connection.get(INFO).stream().anyMatch(item -> isUrl(item, context));
    }

    private static boolean isUrl(Settings item, PlanContext context) {
        return URL.matcher(context.mapped(item.get(SERVER))).lookingAt();
    }

    private static Opener opener(Settings item, FileKind kind, PlanContext context) {
        Text server = item.get(SERVER);
        if (kind.isServer()) {
            Origin database = Postgis.plan(item, context);
            return () -> database;
        } else if (isUrl(item, context)) {
            Endpoint endpoint = Endpoint.of(context.mapped(server), server.span(), "http", item, context);
            return () -> new Download(endpoint, item.get(SourceKeys.MAX_UNPACKED_SIZE), kind);
        }
        Origin file = new Origin.File(context.livePath(server));
        return () -> file;
    }

    public Duration period() {
        return period;
    }

    public Watch watch() {
        return new Watch();
    }

    /** Follows the source, for one thread. */
    public final class Watch implements Closeable {
        private final Map<Settings, Origin> origins = new ConcurrentHashMap<>();
        private List<Object> loaded = List.of();

        /**
         * The fences, unless nothing has changed since the last look. A broken source is read again each time.
         *
         * @throws IOException with the cause and the cure
         */
        public Optional<FenceSet> look(Consumer<String> warnings) throws IOException, InterruptedException {
            List<Object> versions = versions();
            if (versions.equals(loaded)) {
                return Optional.empty();
            }
            // Half a file can be sound in itself, and objects would leave the fences of the other half.
            while (true) {
                List<Object> files = fileVersions();
                Thread.sleep(files.isEmpty() ? 0 : SETTLE_MILLIS);
                Diagnostics found = new Diagnostics();
                Optional<FenceSet> fences = files.equals(fileVersions()) ? load(found) : Optional.empty();
                if (files.equals(fileVersions()) && (fences.isPresent() || found.errorCount() > 0)) {
                    FenceSet sound = judged(fences, found, warnings);
                    loaded = versions;
                    return Optional.of(sound);
                }
            }
        }

        private List<Object> versions() throws IOException {
            List<Object> versions = new ArrayList<>();
            for (Map.Entry<Settings, Opener> item : openers.entrySet()) {
                if (!origins.containsKey(item.getKey())) {
                    origins.put(item.getKey(), item.getValue().open());
                }
                versions.add(origin(item.getKey()).version());
            }
            return versions;
        }

        private List<Object> fileVersions() throws IOException {
            List<Object> versions = new ArrayList<>();
            for (Settings item : openers.keySet()) {
                if (origin(item) instanceof Origin.File file) {
                    versions.add(file.version());
                }
            }
            return versions;
        }

        private Origin origin(Settings item) {
            return requireNonNull(origins.get(item));
        }

        private Optional<FenceSet> load(Diagnostics found) {
            PlanContext context = new FolderContext("", Path.of(""), period, found);
            try {
                return Optional.of(FenceLoader.load(node, epsg, attributes, context, this::origin));
            } catch (Unplannable reported) {
                return Optional.empty();
            }
        }

        private FenceSet judged(Optional<FenceSet> fences, Diagnostics found, Consumer<String> warnings)
                throws IOException {
            for (Diagnostic each : found.all()) {
                if (each.severity() == Diagnostic.Severity.ERROR) {
                    throw new IOException(each.message() + "; " + each.hint());
                }
            }
            found.all().forEach(warning -> warnings.accept(warning.message()));
            return fences.orElseThrow();
        }

        @Override
        public void close() throws IOException {
            for (Origin origin : origins.values()) {
                origin.close();
            }
        }
    }
}
