package io.tracklight.connector.protobuf;

import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.Timestamp;
import com.google.protobuf.UnknownFieldSet;
import io.tracklight.connector.file.SingleTextFileReceiver;
import io.tracklight.data.Column;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.format.Formats;
import io.tracklight.model.Binder;
import io.tracklight.model.Settings;
import io.tracklight.node.Encoder;
import io.tracklight.node.FolderContext;
import io.tracklight.node.Intake;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.StreamDecoder;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Messages are made and read back with protobuf's own classes. */
class ProtobufFormatterTest {
    private static final String FEED = """
            syntax = "proto2";
            package transit;
            import "parts/position.proto";
            message FeedMessage { repeated FeedEntity entity = 2; }
            message FeedEntity { required string id = 1; optional VehiclePosition vehicle = 4; }
            message VehiclePosition {
              enum Status { INCOMING_AT = 0; STOPPED_AT = 1; }
              optional Position position = 2;
              optional Status current_status = 4;
              optional uint64 timestamp = 5;
            }
            """;
    private static final String POSITION = """
            syntax = "proto2";
            package transit;
            message Position { required float latitude = 1; required float longitude = 2; }
            """;
    private static final String READING = """
            syntax = "proto3";
            import "google/protobuf/timestamp.proto";
            message Reading {
              string id = 1; double x = 2; optional sint32 change = 3; google.protobuf.Timestamp at = 4;
              repeated int32 counts = 5; map<string, bool> flags = 6; uint64 serial = 7; Reading inner = 8; bytes raw = 9;
            }
            """;
    private static final String BUSES = """
            "reader": {"className": "ProtobufFormatter", "protoFile": "proto/feed.proto", "messageName": "FeedMessage",
              "arrayExpression": "entity", "delimited": true},
            "metadata": {"fieldInfos": [{"name": "id", "nType": "TEXT"},
              {"name": "x", "source": "vehicle.position.longitude", "nType": "DOUBLE"},
              {"name": "y", "source": "vehicle.position.latitude", "nType": "DOUBLE"},
              {"name": "status", "source": "vehicle.current_status", "nType": "TEXT"},
              {"name": "time", "source": "vehicle.timestamp", "nType": "DATETIME"}]}""";
    private static final String FORMAT =
            "{\"className\": \"ProtobufFormatter\", \"protoFile\": \"reading.proto\", \"messageName\": \"Reading\"}";
    private static final Source SOURCE = Source.of("feed", "feed line");

    @TempDir
    Path folder;

    private final RecordingOutput out = new RecordingOutput();

    @BeforeEach
    void writeProtoFiles() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("proto/parts")).resolve("position.proto"), POSITION);
        Files.writeString(folder.resolve("proto/feed.proto"), FEED);
        Files.writeString(folder.resolve("reading.proto"), READING);
    }

    private Planned<ReceiverPlan> plan(String keys) {
        return Planning.in(folder).receiver(new SingleTextFileReceiver(), "{\"filePath\": \"in\", " + keys + "}");
    }

    private Encoder encoder(String format, Schema schema) {
        FolderContext context = new FolderContext(folder);
        Settings sender = new Binder(context.diagnostics())
                .bind("{\"formatter\": " + format + "}", List.of(Formats.FORMATTER))
                .orElseThrow();
        Encoder encoder = Formats.writing(sender, schema, context).get();
        assertThat(context.diagnostics().all()).isEmpty();
        return encoder;
    }

    private static UnknownFieldSet.Field.Builder field() {
        return UnknownFieldSet.Field.newBuilder();
    }

    private static ByteString message(Map<Integer, UnknownFieldSet.Field.Builder> fields) {
        UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
        fields.forEach((tag, field) -> message.addField(tag, field.build()));
        return message.build().toByteString();
    }

    private static UnknownFieldSet.Field.Builder text(String value) {
        return field().addLengthDelimited(ByteString.copyFromUtf8(value));
    }

    private static ByteString bus(String id, float longitude) {
        ByteString position = message(Map.of(
                1,
                field().addFixed32(Float.floatToIntBits(30.2672f)),
                2,
                field().addFixed32(Float.floatToIntBits(longitude))));
        ByteString vehicle = message(Map.of(
                2,
                field().addLengthDelimited(position),
                4,
                field().addVarint(1),
                5,
                field().addVarint(1_700_000_000),
                99,
                text("unknown")));
        return message(Map.of(1, text(id), 4, field().addLengthDelimited(vehicle)));
    }

    private List<List<Object>> read(Reading reading, Source source, byte[] message) {
        Intake intake = new Intake(reading.decodedTypes(), out);
        reading.messages().decode(source, 1, message, 0, message.length, intake);
        return Batches.rows(reading.schema(), reading.complete(intake.take(), out));
    }

    @Test
    void vehiclePositionsAreReadFromAStreamCutAndResumedAtEveryByte() throws IOException {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        UnknownFieldSet.parseFrom(message(Map.of(
                        2, field().addLengthDelimited(bus("a", -97.7431f)).addLengthDelimited(bus("b", Float.NaN)))))
                .writeDelimitedTo(stream);
        stream.write(new byte[] {0, 2, 0x12, 0x7F});
        UnknownFieldSet.parseFrom(message(Map.of(2, field().addLengthDelimited(bus("c", 1)))))
                .writeDelimitedTo(stream);
        Reading reading = plan(BUSES).plan().reading();
        Intake intake = new Intake(reading.decodedTypes(), out);

        byte[] saved = null;
        for (byte next : stream.toByteArray()) {
            StreamDecoder decoder = reading.stream(SOURCE, saved);
            decoder.feed(new byte[] {next}, 0, 1);
            decoder.drain(intake);
            saved = decoder.save();
        }

        Instant time = Instant.ofEpochSecond(1_700_000_000);
        assertThat(Batches.rows(reading.schema(), reading.complete(intake.take(), out)))
                .containsExactly(
                        row("a", -97.7431, 30.2672, "STOPPED_AT", time), row("c", 1.0, 30.2672, "STOPPED_AT", time));
        assertThat(out.rejected())
                .extracting(RecordingOutput.Rejected::place)
                .containsExactly("feed message 1, record 2", "feed message 3");
        assertThat(out.reasons()).containsExactly("`x` is not a number", "the message is no `transit.FeedMessage`");
    }

    @Test
    void withoutDeclaredFieldsAMessageIsPassedOnWholeWithItsDefaults() {
        ByteString at =
                Timestamp.newBuilder().setSeconds(60).setNanos(5000).build().toByteString();
        ByteString flag = message(Map.of(1, text("on"), 2, field().addVarint(1)));
        byte[] message = message(Map.of(
                        4,
                        field().addLengthDelimited(at),
                        5,
                        field().addLengthDelimited(ByteString.copyFrom(new byte[] {1, 2})),
                        6,
                        field().addLengthDelimited(flag),
                        7,
                        field().addVarint(-1)))
                .toByteArray();

        List<List<Object>> rows = read(plan("\"reader\": " + FORMAT).plan().reading(), SOURCE, message);

        assertThat(rows)
                .containsExactly(row(Map.of(
                        "at",
                        "1970-01-01T00:01:00.000005Z",
                        "counts",
                        row(1, 2),
                        "flags",
                        Map.of("on", true),
                        "serial",
                        "18446744073709551615",
                        "id",
                        "",
                        "x",
                        0L,
                        "raw",
                        "")));
    }

    @Test
    void aRecordIsWrittenAsProtobufReadsIt() throws IOException {
        Schema schema = Schema.of(
                new Field("id", FieldType.TEXT),
                new Field("change", FieldType.INT32),
                new Field("at", FieldType.DATETIME),
                new Field("inner.x", FieldType.DOUBLE));
        Instant at = Instant.parse("2027-01-01T00:00:00.25Z");

        Encoder.Encoded written =
                encoder(FORMAT, schema).encode(Batches.of(schema, row("a", -2, at, 1.5), row(null, null, null, null)));

        ByteString time = Timestamp.newBuilder()
                .setSeconds(at.getEpochSecond())
                .setNanos(at.getNano())
                .build()
                .toByteString();
        ByteString inner = message(Map.of(2, field().addFixed64(Double.doubleToLongBits(1.5))));
        assertThat(UnknownFieldSet.parseFrom(written.message(0)))
                .isEqualTo(UnknownFieldSet.parseFrom(message(Map.of(
                        1,
                        text("a"),
                        3,
                        field().addVarint(3),
                        4,
                        field().addLengthDelimited(time),
                        8,
                        field().addLengthDelimited(inner)))));
        assertThat(written.message(1)).isEmpty();
    }

    @Test
    void mistakesInTheModelAreNamedWithTheNearestName() throws IOException {
        assertThat(plan(BUSES.replace("position.longitude", "postion.longitude"))
                        .error()
                        .hint())
                .isEqualTo("did you mean `position`?");
        assertThat(plan(BUSES.replace("FeedMessage", "FeedMesage")).error().hint())
                .isEqualTo("did you mean `FeedMessage`?");
        Files.writeString(folder.resolve("proto/feed.proto"), "syntax = \"proto2\";\nmessage {");
        assertThat(plan(BUSES).error().hint()).contains("feed.proto:2");
    }

    @Test
    void binaryMessagesComeBackAsTheyWereWrittenAndAnOverlongOneIsSkipped() {
        String format = "{\"className\": \"BinaryFormatter\", \"delimited\": true, \"maxRecordSize\": 200}";
        Reading reading = plan("\"reader\": " + format).plan().reading();
        List<Object> first = row((Object) new byte[] {'\n', -1, 0});
        List<Object> last = row((Object) new byte[200]);
        Encoder.Encoded written = encoder(format, reading.schema())
                .encode(Batches.of(reading.schema(), first, row((Object) new byte[201]), last));
        Intake intake = new Intake(reading.decodedTypes(), out);

        StreamDecoder decoder = reading.stream(SOURCE, null);
        decoder.feed(written.bytes(), 0, written.length());
        decoder.drain(intake);

        Column data = intake.take().column(0);
        assertThat(new Object[] {data.get(0), data.get(1)}).isEqualTo(new Object[] {first.get(0), last.get(0)});
        assertThat(out.reasons()).containsExactly("the message is longer than the reader's `maxRecordSize`");
    }
}
