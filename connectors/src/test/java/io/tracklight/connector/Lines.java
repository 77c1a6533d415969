package io.tracklight.connector;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stream of CSV lines with an ID and a value, which is all that the connectors' tests need. */
public final class Lines {
    public static final Schema SCHEMA = Schema.of(new Field("id", FieldType.TEXT), new Field("value", FieldType.TEXT))
            .withRole(Role.ID, 0);

    private Lines() {}

    /** Takes the node's own keys, with single quotes for double ones. */
    public static Planned<ReceiverPlan> receiver(Planning planning, ReceiverType type, String keys) {
        return planning.receiver(type, json(keys + """
                , 'reader': {'className': 'CSVFormatter'},
                'metadata': {'featureType': 'TABULAR', 'fieldInfos': [
                  {'name': 'id', 'source': '0', 'nType': 'TEXT'}, {'name': 'value', 'source': '1', 'nType': 'TEXT'}]}"""));
    }

    public static Planned<SenderPlan> sender(Planning planning, SenderType type, String keys) {
        return planning.sender(type, json(keys + ", 'formatter': {'className': 'CSVFormatter'}"), SCHEMA);
    }

    private static String json(String keys) {
        return "{" + keys.replace('\'', '"') + "}";
    }

    public static Batch batch(String... lines) {
        return Batches.of(
                SCHEMA,
                1,
                Batches.INTAKE,
                Stream.of(lines).map(line -> List.of(line.split(",", 2))).toList());
    }

    /** Lines such as {@code a,7}. */
    public static List<String> numbered(String id, int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> id + "," + number).toList();
    }

    public static String text(List<String> lines) {
        return String.join("\n", lines) + "\n";
    }
}
