package io.tracklight.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.testkit.Batches;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

class MessageSerializerTest {
    private static Message overTheWire(Message message) {
        Kryo kryo = new Kryo();
        kryo.register(Message.class, new MessageSerializer());
        Output out = new Output(16, -1);
        kryo.writeObject(out, message);
        return kryo.readObject(new Input(out.toBytes()), Message.class);
    }

    @Test
    void aMarkerKeepsItsNumbers() {
        Message marker = new Message(Message.Kind.MARKER, 1L << 41, 12, 3, null);

        assertThat(overTheWire(marker)).isEqualTo(marker);
    }

    @Test
    void everyTypeNullAndOriginSurvives() throws ParseException {
        Schema schema = Schema.of(
                new Field("whole", FieldType.INT64),
                new Field("number", FieldType.DOUBLE),
                new Field("text", FieldType.TEXT),
                new Field("any", FieldType.ANY));
        Geometry line = new WKTReader().read("LINESTRING (1 2, 3 4)");
        Batch read = Batches.of(
                schema,
                1L << 40,
                Batches.INTAKE,
                List.of(
                        Batches.row(Long.MIN_VALUE, -0.5, "北京", Map.of("a", Batches.row(1, 2.5, null, true, "x"))),
                        Batches.row(null, null, null, null),
                        Batches.row(3, 1e300, "", line)));
        Batch sent = read.select(new int[] {2, 0, 0, 1}, 4).branched(new long[] {1, 2, 3, 4});

        Batch got =
                overTheWire(new Message(Message.Kind.RECORDS, 1, 1, 0, sent)).batch();

        assertThat(Batches.rows(schema, got)).isEqualTo(Batches.rows(schema, sent));
        assertThat(Batches.eventIds(got)).isEqualTo(Batches.eventIds(sent)).doesNotHaveDuplicates();
        assertThat(got.origins().describe(got.origin(0)))
                .isEqualTo(read.origins().describe(2));
        assertThat(got.origins().intakeMillis()).containsOnly(Batches.INTAKE.toEpochMilli());
    }
}
