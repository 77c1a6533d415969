package io.tracklight.testkit.contract;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.node.NodeType;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A stream of CSV lines with an ID and a value, which is all that the connectors' tests need. */
public final class Lines {
    public static final Schema SCHEMA = Schema.of(new Field("id", FieldType.TEXT), new Field("value", FieldType.TEXT))
            .withRole(Role.ID, 0);

    private static final Map<String, String> DEFAULTS = Map.of(
            "reader", "{'className': 'CSVFormatter'}",
            "formatter", "{'className': 'CSVFormatter'}",
            "metadata", """
                    {'featureType': 'TABULAR', 'fieldInfos': [
                      {'name': 'id', 'source': '0', 'nType': 'TEXT'}, {'name': 'value', 'source': '1', 'nType': 'TEXT'}]}""");

    private Lines() {}

    /** Takes the node's own keys, as {@link Peer#keys} describes them. */
    public static Planned<ReceiverPlan> receiver(Planning planning, ReceiverType type, String keys) {
        return planning.receiver(type, json(type, keys));
    }

    public static Planned<SenderPlan> sender(Planning planning, SenderType type, String keys) {
        return planning.sender(type, json(type, keys), SCHEMA);
    }

    private static String json(NodeType type, String keys) {
        return "{" + withDefaults(type.spec(), keys, DEFAULTS).replace('\'', '"') + "}";
    }

    /** Adds to JSON members those of the defaults that the node has a key for, and that they do not give. */
    public static String withDefaults(Spec node, String keys, Map<String, String> defaults) {
        StringBuilder members = new StringBuilder(keys);
        for (Key<?> key : node.keys()) {
            if (defaults.containsKey(key.name()) && !keys.replace('"', '\'').contains("'" + key.name() + "'")) {
                members.append(", '").append(key.name()).append("': ").append(defaults.get(key.name()));
            }
        }
        return members.toString();
    }

    public static Batch batch(String... lines) {
        return batch(1, List.of(lines));
    }

    /** Records that come from those lines of their source, so that each has its own event ID. */
    public static Batch batch(long firstLine, List<String> lines) {
        return Batches.of(
                SCHEMA,
                firstLine,
                Batches.INTAKE,
                lines.stream().map(line -> List.of(line.split(",", 2))).toList());
    }

    /** The fields {@code id} and {@code value} of each record. */
    public static List<String> of(Schema schema, Batch batch) {
        Column id = batch.column(schema.indexOf("id"));
        Column value = batch.column(schema.indexOf("value"));
        return IntStream.range(0, batch.size())
                .mapToObj(row -> id.get(row) + "," + value.get(row))
                .toList();
    }

    /** Lines such as {@code a,7}. */
    public static List<String> numbered(String id, int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> id + "," + number).toList();
    }

    public static String text(List<String> lines) {
        return String.join("\n", lines) + "\n";
    }
}
