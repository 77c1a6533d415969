package io.tracklight.compiler.plan;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.compiler.parse.ParsedModel;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.Unplannable;
import io.tracklight.plan.DiskLimits;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.plan.Secrets;
import io.tracklight.store.Location;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Settles what holds for the topology as a whole. An option wins over the models, and an earlier model over a later. */
public final class TopologyPlanner {
    /** Storm's own rule, and no control characters, since the name is also a folder's. */
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[/.:\\\\\\p{Cntrl}]");

    private static final String SHARED_STATE =
            "set `sparkParameter.checkPointDir` or pass `--checkpoint-dir`: a folder that all workers share, by its"
                    + " absolute path, or an `hdfs://` or `s3://` URL";

    private final List<ParsedModel> models;
    private final CompileOptions options;
    private final Diagnostics diagnostics;
    private final ModelPaths paths;

    /** A value with the folder where it starts, should it be a relative path. */
    private record Given<T>(T value, String folder) {}

    public TopologyPlanner(
            List<ParsedModel> models, CompileOptions options, ModelPaths paths, Diagnostics diagnostics) {
        this.models = models;
        this.options = options;
        this.diagnostics = diagnostics;
        this.paths = paths;
    }

    /** Empty where an error has been reported. */
    public Optional<Plan> plan(List<PlannedNode> nodes, Secrets secrets) {
        String name = name();
        Duration interval = interval();
        int workers = setting(ModelKeys.WORKERS);
        Duration giveUpAfter = setting(ModelKeys.GIVE_UP_AFTER);
        DiskLimits limits =
                new DiskLimits(setting(ModelKeys.MAX_JOURNAL_SIZE), setting(ModelKeys.MAX_DEAD_LETTERS_SIZE));
        Map<String, Object> stormConfig = stormConfig();
        Optional<Path> deadLetters =
                given(ParsedModel::tracklight, ModelKeys.DEAD_LETTERS).flatMap(this::resolve);
        Optional<String> stateRoot = stateRoot(nodes);
        Optional<InetSocketAddress> metrics = given(ParsedModel::tracklight, ModelKeys.METRICS_PORT)
                .map(port -> InetSocketAddress.createUnresolved(metricsAddress(), port.value()));
        if (diagnostics.errorCount() > 0) {
            return Optional.empty();
        }
        Path besideState =
                Path.of(stateRoot.filter(root -> !ModelPaths.isUrl(root)).orElse(options.workingFolder()));
        return Optional.of(new Plan(
                name,
                nodes,
                interval,
                stateRoot
                        .map(root -> root.endsWith("/") ? root + name : root + "/" + name)
                        .orElse(null),
                deadLetters.orElseGet(() -> besideState.resolve(name + ".rejected.jsonl")),
                options.once(),
                giveUpAfter,
                workers,
                stormConfig,
                metrics.orElse(null),
                limits,
                secrets));
    }

    private <T> T setting(Key<T> key) {
        return given(ParsedModel::tracklight, key)
                .map(Given::value)
                .orElseGet(() -> models.get(0).tracklight().get(key));
    }

    private String name() {
        Optional<Text> chosen = Optional.ofNullable(options.name())
                .map(name -> option("--name", name))
                .or(() ->
                        given(ParsedModel::tracklight, ModelKeys.TOPOLOGY_NAME).map(Given::value));
        if (chosen.isEmpty()) {
            String stem = models.get(0).source().stem();
            return stem.isBlank() ? "model" : NOT_IN_A_NAME.matcher(stem).replaceAll("-");
        }
        String name = chosen.get().value();
        if (name.isBlank() || NOT_IN_A_NAME.matcher(name).find()) {
            diagnostics.error(
                    chosen.get().span(),
                    "Storm cannot take " + Spelling.quote(name) + " as the name of a topology",
                    "choose a name with no `/`, `\\`, `.` or `:` in it");
        }
        return name;
    }

    /** The shortest, so that no model is saved less often than it asks. */
    private Duration interval() {
        for (ParsedModel model : models) {
            if (model.spark().get(ModelKeys.INTERVAL).isZero()) {
                diagnostics.error(
                        model.spark().span(ModelKeys.INTERVAL),
                        "`interval` must be more than 0",
                        "it is the time between checkpoints; records flow at once whatever it is");
            }
        }
        return models.stream()
                .map(model -> model.spark().get(ModelKeys.INTERVAL))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    private String metricsAddress() {
        Optional<String> chosen = Optional.ofNullable(options.bind())
                .or(() -> given(ParsedModel::tracklight, ModelKeys.METRICS_ADDRESS)
                        .map(Given::value))
                .filter(address -> !address.isEmpty());
        if (chosen.isEmpty() && options.cluster()) {
            diagnostics.error(
                    models.get(0).tracklight().span(),
                    "on a cluster `metricsPort` needs a `metricsAddress`",
                    "set it or pass `--bind`, with `0.0.0.0` for every interface");
        }
        return chosen.orElse("127.0.0.1");
    }

    private Map<String, Object> stormConfig() {
        Map<String, Object> config = new LinkedHashMap<>();
        for (ParsedModel model : models) {
            model.tracklight().find(ModelKeys.STORM_CONFIG).orElse(Map.of()).forEach((key, value) -> {
                Object first = config.putIfAbsent(key.value(), value);
                if (first != null && !first.equals(value)) {
                    reportOverruled(key.span(), key.value());
                }
            });
        }
        return Collections.unmodifiableMap(config);
    }

    /** The folder or URL that holds the state of every topology; empty for a run that keeps none. */
    private Optional<String> stateRoot(List<PlannedNode> nodes) {
        Given<Text> dir = Optional.ofNullable(options.checkpointDir())
                .map(value -> new Given<>(option("--checkpoint-dir", value), options.workingFolder()))
                .or(() -> given(ParsedModel::spark, ModelKeys.CHECKPOINT_DIR))
                .orElse(null);
        ParsedModel first = models.get(0);
        if (dir == null) {
            if (options.cluster()) {
                diagnostics.error(first.spark().span(), "on a cluster the model needs a `checkPointDir`", SHARED_STATE);
            }
            return options.once() && nodes.stream().allMatch(TopologyPlanner::readsFilesAtMost)
                    ? Optional.empty()
                    : Optional.of(
                            Path.of(first.source().folder(), ".tracklight").toString());
        }
        String location = paths.mapped(dir.value());
        if (ModelPaths.isUrl(location)) {
            return remoteState(dir.value());
        } else if (paths.isLostOnWorkers(dir.value())) {
            diagnostics.error(
                    dir.value().span(),
                    "on a cluster the state cannot be at the relative path " + Spelling.quote(location),
                    SHARED_STATE);
            return Optional.empty();
        }
        return resolve(dir).map(Path::toString);
    }

    private Optional<String> remoteState(Text url) {
        if (options.cluster()
                && models.stream().noneMatch(model -> model.tracklight().has(ModelKeys.DEAD_LETTERS))) {
            diagnostics.warning(
                    url.span(),
                    "dead letters cannot lie beside state at a URL, so each worker writes them to "
                            + options.workingFolder() + " on its own machine",
                    "set `tracklight.deadLetters` to a file in a folder that the workers can write");
        }
        try {
            return paths.remotePath(url).map(Location::toString);
        } catch (Unplannable reported) {
            return Optional.empty();
        }
    }

    private static boolean readsFilesAtMost(PlannedNode node) {
        return !(node instanceof PlannedNode.Receiving receiver)
                || (receiver.plan() instanceof ReceiverPlan.Rewinding source && source.overFiles());
    }

    private Optional<Path> resolve(Given<Text> path) {
        try {
            return Optional.of(paths.livePath(path.value(), path.folder()));
        } catch (Unplannable reported) {
            return Optional.empty();
        }
    }

    /** The value in the first model that gives the key. */
    private <T> Optional<Given<T>> given(Function<ParsedModel, Settings> section, Key<T> key) {
        Given<T> first = null;
        for (ParsedModel model : models) {
            Settings settings = section.apply(model);
            if (!settings.has(key)) {
                continue;
            }
            if (first == null) {
                first = new Given<>(settings.get(key), model.source().folder());
            } else if (!String.valueOf(first.value()).equals(String.valueOf(settings.get(key)))) {
                reportOverruled(settings.span(key), key.name());
            }
        }
        return Optional.ofNullable(first);
    }

    private void reportOverruled(Span span, String key) {
        diagnostics.warning(
                span,
                "this " + Spelling.quote(key) + " is ignored, because an earlier model gives another",
                "the models make one topology; make them agree, or give it in one of them");
    }

    private static Text option(String option, String value) {
        return new Text(value, Span.ofOption(option, value), new int[0]);
    }
}
