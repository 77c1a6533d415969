package io.tracklight.compiler.parse;

import io.tracklight.model.Binder;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.NodeType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The keys at a model's top level, and those that every node has. */
public final class ModelKeys {
    /** What a sender does while its destination is down. */
    public enum WhenDown {
        WAIT,
        SKIP
    }

    /** A task owns at least one key group. */
    private static final int MAX_TASKS = 1024;

    public static final Key<Text> CHECKPOINT_DIR = Key.optional(
            "checkPointDir",
            ValueType.PATH,
            "The folder that holds state, apart for each topology name. By default `.tracklight` beside the model.");
    public static final Key<Duration> INTERVAL = Key.withDefault(
            "interval", ValueType.DURATION, "5000", "The checkpoint period, and the default polling period.");
    public static final List<Key<?>> SPARK_KEYS = List.of(CHECKPOINT_DIR, INTERVAL);

    public static final Key<Text> TOPOLOGY_NAME =
            Key.optional("name", ValueType.NAME, "The topology's name. By default the first model's file name.");
    public static final Key<Integer> WORKERS =
            Key.withDefault("workers", ValueType.whole(1, MAX_TASKS), "1", "The worker processes on a cluster.");
    public static final Key<Map<Text, Object>> STORM_CONFIG =
            Key.optional("stormConfig", ValueType.mapOf(ValueType.JSON), "Storm settings, passed through.");
    public static final Key<Text> DEAD_LETTERS = Key.optional(
            "deadLetters",
            ValueType.PATH,
            "The file of rejected records. By default `NAME.rejected.jsonl` beside the state, else in the current"
                    + " folder.");
    public static final Key<Integer> METRICS_PORT = Key.optional(
            "metricsPort",
            ValueType.whole(1, 65535),
            "Offers `/metrics` to Prometheus on this port. A cluster's worker adds the number of its slot, from 0.");
    public static final Key<String> METRICS_ADDRESS = Key.optional(
            "metricsAddress",
            ValueType.TEXT,
            "Where `metricsPort` listens. By default `127.0.0.1`; a cluster needs it set.");
    public static final Key<Integer> MAX_NODES = Key.withDefault(
            "maxNodes", ValueType.whole(1, Integer.MAX_VALUE), "10000", "The most nodes that the model may have.");
    public static final Key<List<Text>> SETTINGS_FILES = Key.withDefault(
            "settingsFiles",
            ValueType.listOf(ValueType.PATH),
            "[]",
            "JSON files that define settings by name, for nodes to `use`.");
    public static final Key<Integer> MAX_EXPRESSION_DEPTH = Key.withDefault(
            "maxExpressionDepth",
            ValueType.whole(1, 400),
            String.valueOf(PlanContext.USUAL_EXPRESSION_DEPTH),
            "The most levels of brackets, calls and operators in an expression.");
    public static final Key<Long> MAX_JOURNAL_SIZE = Key.withDefault(
            "maxJournalSize", ValueType.SIZE, "\"1GB\"", "The size at which a receiver's journal stops its intake.");
    public static final Key<Long> MAX_DEAD_LETTERS_SIZE = Key.withDefault(
            "maxDeadLettersSize",
            ValueType.SIZE,
            "\"4GB\"",
            "The size at which the file of dead letters holds the stream back, or ends a `--once` run.");
    public static final Key<Duration> GIVE_UP_AFTER = Key.withDefault(
            "giveUpAfter",
            ValueType.DURATION,
            "\"60s\"",
            "How long a `--once` run keeps trying a server that is away. Other runs never give up.");
    public static final List<Key<?>> TRACKLIGHT_KEYS = List.of(
            TOPOLOGY_NAME,
            WORKERS,
            STORM_CONFIG,
            DEAD_LETTERS,
            SETTINGS_FILES,
            METRICS_PORT,
            METRICS_ADDRESS,
            MAX_NODES,
            MAX_EXPRESSION_DEPTH,
            MAX_JOURNAL_SIZE,
            MAX_DEAD_LETTERS_SIZE,
            GIVE_UP_AFTER);

    public static final Key<Object> NODES =
            Key.required("nodeDic", ValueType.JSON, "The nodes: an object with each node under its name.");

    public static final Key<Settings> SPARK = Key.withDefault(
            "sparkParameter", new ValueType.ObjectOf(SPARK_KEYS), "{}", "Where and how often state is saved.");
    public static final Key<Settings> TRACKLIGHT = Key.withDefault(
            "tracklight", new ValueType.ObjectOf(TRACKLIGHT_KEYS), "{}", "Settings of the topology as a whole.");
    public static final Key<Settings> STREAM = Key.required(
            "stream", ValueType.object(NODES), "It holds `nodeDic`, an object with each node under its name.");
    public static final List<Key<?>> TOP_LEVEL = List.of(
            Key.optional("version", ValueType.TEXT, "iServer's format number, 9000. It has no effect."),
            SPARK,
            TRACKLIGHT,
            STREAM);

    public static final Key<Text> NAME = Key.optional(
            "name", ValueType.NAME, "What edges and Storm UI call the node. By default its key in `nodeDic`.");
    public static final Key<List<Text>> PREV_NODES =
            Key.withDefault("prevNodes", ValueType.listOf(ValueType.NAME), "[]", "The nodes that feed this one.");
    public static final Key<List<Text>> NEXT_NODES =
            Key.withDefault("nextNodes", ValueType.listOf(ValueType.NAME), "[]", "The nodes that this one feeds.");
    public static final Key<Integer> PARALLELISM =
            Key.withDefault("parallelism", ValueType.whole(1, MAX_TASKS), "1", "The tasks that share the node's work.");
    public static final Key<Text> USE = Key.optional(
            "use", ValueType.NAME, "Settings from `tracklight.settingsFiles` to start from. The node's own keys win.");
    public static final Key<String> CAPTION = Key.optional("caption", ValueType.TEXT, "A label.");
    public static final Key<String> DESCRIPTION = Key.optional("description", ValueType.TEXT, "A label.");
    public static final List<Key<?>> EVERY_NODE = List.of(
            Binder.CLASS_NAME,
            NAME,
            PREV_NODES,
            NEXT_NODES,
            PARALLELISM,
            USE,
            CAPTION,
            DESCRIPTION,
            Key.optional("source", ValueType.TEXT, "A label."));

    public static final Key<WhenDown> WHEN_DOWN = Key.withDefault(
            "whenDown",
            ValueType.lowerCaseChoice(WhenDown.class),
            "\"wait\"",
            "While the destination is down, `wait` holds the stream back, and `skip` sends the records to the dead"
                    + " letters and goes on.");

    public static final Key<Boolean> SHARED = Key.withDefault(
            "shared",
            ValueType.BOOLEAN,
            "false",
            "Receivers that are shared and have equal settings become one, so that every model sees the same records.");

    private ModelKeys() {}

    /** A node's own keys, and then those that all of its kind have. */
    public static List<Key<?>> of(NodeType type, Spec spec) {
        List<Key<?>> keys = new ArrayList<>(spec.keys());
        if (type instanceof SenderType) {
            keys.add(WHEN_DOWN);
        } else if (type instanceof ReceiverType) {
            keys.add(SHARED);
        }
        EVERY_NODE.stream()
                .filter(common ->
                        spec.keys().stream().noneMatch(own -> own.name().equals(common.name())))
                .forEach(keys::add);
        return keys;
    }
}
