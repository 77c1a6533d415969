package io.tracklight.connector.protobuf;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.model.Span;
import io.tracklight.node.PlanContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes the fields of a record that belong in one message, and through others of its kind those of nested messages. */
final class MessageWriter {
    private static final long MICROS = 1_000_000;

    private record Scalar(Shape.Member member, int column, FieldType type) {}

    private final Shape shape;
    private final List<Scalar> scalars = new ArrayList<>();
    private final Map<Integer, MessageWriter> nested = new TreeMap<>();

    private MessageWriter(Shape shape) {
        this.shape = shape;
    }

    static MessageWriter plan(Shape message, Schema schema, Span span, PlanContext context) {
        MessageWriter root = new MessageWriter(message);
        List<String> leftOut = new ArrayList<>();
        for (int column : schema.visibleColumns()) {
            Field field = schema.field(column);
            Shape.Member member = root.add(field.name(), column, field.type());
            if (member == null) {
                leftOut.add(field.name());
            } else if (!fits(field.type(), member)) {
                context.diagnostics()
                        .error(
                                span,
                                "`" + field.name() + "` is " + field.type() + ", which the message's "
                                        + (member.repeated() ? "repeated " : "")
                                        + member.type().name().toLowerCase(Locale.ROOT) + " cannot hold",
                                "convert or delete the field before this sender; an enum takes its number as INT32");
            }
        }
        if (!leftOut.isEmpty()) {
            context.diagnostics()
                    .warning(
                            span,
                            "the message `" + message.name() + "` has no place for `" + String.join("`, `", leftOut)
                                    + "`",
                            "rename them with a `FeatureMapMapper`, or delete them");
        }
        return root;
    }

    private Shape.@Nullable Member add(String path, int column, FieldType type) {
        String[] steps = path.split("\\.", 2);
        Shape.Member member = shape.member(steps[0]).orElse(null);
        if (member == null) {
            return null;
        } else if (steps.length == 1) {
            scalars.add(new Scalar(member, column, type));
            return member;
        }
        Shape inner = member.message();
        return inner == null || member.repeated() || member.isMap()
                ? null
                : nested.computeIfAbsent(member.tag(), tag -> new MessageWriter(inner))
                        .add(steps[1], column, type);
    }

    /** An unsigned type takes a signed field too, as protobuf's own Java API does. */
    private static boolean fits(FieldType type, Shape.Member member) {
        return !member.repeated()
                && switch (member.type().getJavaType()) {
                    case INT, ENUM -> type.isInteger() && type != FieldType.INT64;
                    case LONG -> type.isInteger() || type == FieldType.DATETIME;
                    case FLOAT, DOUBLE -> type.isNumber() && type != FieldType.INT64;
                    case BOOLEAN -> type == FieldType.BOOLEAN;
                    case STRING -> type == FieldType.TEXT;
                    case BYTE_STRING -> type == FieldType.LONGBINARY;
                    case MESSAGE -> type == FieldType.DATETIME && member.isTimestamp();
                };
    }

    void write(Batch batch, int row, Bytes out) {
        try {
            out.append(message(batch, row));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] message(Batch batch, int row) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes, 128);
        for (Scalar scalar : scalars) {
            Object value = batch.column(scalar.column).get(row);
            if (value != null) {
                write(scalar, value, out);
            }
        }
        for (Map.Entry<Integer, MessageWriter> inner : nested.entrySet()) {
            byte[] message = inner.getValue().message(batch, row);
            if (message.length > 0) {
                out.writeByteArray(inner.getKey(), message);
            }
        }
        out.flush();
        return bytes.toByteArray();
    }

    private static void write(Scalar scalar, Object value, CodedOutputStream out) throws IOException {
        int tag = scalar.member.tag();
        long exact = value instanceof Long number ? number : 0;
        long whole = scalar.type == FieldType.DATETIME ? Math.floorDiv(exact, MICROS) : exact;
        FieldDescriptor.Type type = scalar.member.type();
        switch (type) {
            case DOUBLE -> out.writeDouble(tag, ((Number) value).doubleValue());
            case FLOAT -> out.writeFloat(tag, ((Number) value).floatValue());
            case INT32, INT64, UINT32, UINT64, ENUM, BOOL -> out.writeInt64(tag, whole);
            case SINT32, SINT64 -> out.writeSInt64(tag, whole);
            case FIXED32, SFIXED32 -> out.writeFixed32(tag, (int) whole);
            case FIXED64, SFIXED64 -> out.writeFixed64(tag, whole);
            case STRING -> out.writeString(tag, (String) value);
            case BYTES -> out.writeByteArray(tag, (byte[]) value);
            case GROUP, MESSAGE -> {
                int nanos = (int) (1000 * Math.floorMod(exact, MICROS));
                out.writeTag(tag, MessageReader.wireType(scalar.member));
                out.writeUInt32NoTag(
                        CodedOutputStream.computeInt64Size(1, whole) + CodedOutputStream.computeInt32Size(2, nanos));
                out.writeInt64(1, whole);
                out.writeInt32(2, nanos);
            }
        }
    }
}
