package io.tracklight.connector.protobuf;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a message into maps, lists and the values that JSON has. */
final class MessageReader {
    private static final int DEEPEST = 100;
    /** Read as any type, these give its default. */
    private static final byte[] ZEROS = new byte[8];

    private MessageReader() {}

    static Map<String, Object> read(Shape shape, byte[] bytes, int from, int length) throws IOException {
        return message(shape, CodedInputStream.newInstance(bytes, from, length), new LinkedHashMap<>(), 0);
    }

    /** Adds to the values at hand, since a message that occurs twice is merged. */
    private static Map<String, Object> message(Shape shape, CodedInputStream in, Map<String, Object> values, int depth)
            throws IOException {
        if (depth > DEEPEST) {
            throw new InvalidProtocolBufferException("it is nested more than " + DEEPEST + " levels deep");
        }
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            Shape.Member member = shape.members().get(WireFormat.getTagFieldNumber(tag));
            int wireType = WireFormat.getTagWireType(tag);
            if (member == null) {
                in.skipField(tag);
            } else if (wireType == wireType(member)) {
                put(member, in, values, depth);
            } else if (member.repeated() && wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                int outer = in.pushLimit(in.readRawVarint32());
                while (!in.isAtEnd()) {
                    put(member, in, values, depth);
                }
                in.popLimit(outer);
            } else {
                throw new InvalidProtocolBufferException("its `" + member.name() + "` has another type");
            }
        }
        for (Shape.Member member : shape.members().values()) {
            if (member.repeated()) {
                values.putIfAbsent(member.name(), new ArrayList<>());
            } else if (member.zeroIfAbsent() && !values.containsKey(member.name())) {
                put(member, CodedInputStream.newInstance(ZEROS), values, depth);
            }
        }
        return values;
    }

    static int wireType(Shape.Member member) {
        return WireFormat.FieldType.valueOf(member.type().name()).getWireType();
    }

    @SuppressWarnings("unchecked") // Each name holds what its member put there.
    private static void put(Shape.Member member, CodedInputStream in, Map<String, Object> values, int depth)
            throws IOException {
        Object earlier = values.get(member.name());
        Object value;
        if (member.message() == null) {
            value = scalar(member, in);
        } else {
            int outer = in.pushLimit(in.readRawVarint32());
            Map<String, Object> into =
                    !member.isMap() && earlier instanceof Map ? (Map<String, Object>) earlier : new LinkedHashMap<>();
            message(member.message(), in, into, depth + 1);
            in.popLimit(outer);
            if (member.isMap()) {
                ((Map<String, @Nullable Object>) values.computeIfAbsent(member.name(), name -> new LinkedHashMap<>()))
                        .put(String.valueOf(into.get("key")), into.get("value"));
                return;
            }
            value = member.isTimestamp() ? time(into) : into;
        }
        if (member.repeated()) {
            ((List<Object>) values.computeIfAbsent(member.name(), name -> new ArrayList<>())).add(value);
        } else {
            values.put(member.name(), value);
        }
    }

    private static String time(Map<String, Object> timestamp) throws IOException {
        try {
            return Instant.ofEpochSecond(
                            (Long) timestamp.getOrDefault("seconds", 0L), (Long) timestamp.getOrDefault("nanos", 0L))
                    .toString();
        } catch (DateTimeException | ArithmeticException e) {
            throw new InvalidProtocolBufferException("a Timestamp is out of range", e);
        }
    }

    private static Object scalar(Shape.Member member, CodedInputStream in) throws IOException {
        return switch (member.type()) {
            case DOUBLE -> number(in.readDouble());
            // By its shortest digits, so that 30.2672 does not become 30.267200469970703.
            case FLOAT -> number(Double.parseDouble(NumberOutput.toString(in.readFloat(), true)));
            case INT32 -> (long) in.readInt32();
            case SINT32 -> (long) in.readSInt32();
            case SFIXED32 -> (long) in.readSFixed32();
            case UINT32 -> Integer.toUnsignedLong(in.readUInt32());
            case FIXED32 -> Integer.toUnsignedLong(in.readFixed32());
            case INT64 -> in.readInt64();
            case SINT64 -> in.readSInt64();
            case SFIXED64 -> in.readSFixed64();
            case UINT64 -> unsigned(in.readUInt64());
            case FIXED64 -> unsigned(in.readFixed64());
            case BOOL -> in.readBool();
            case STRING -> in.readStringRequireUtf8();
            case BYTES -> in.readByteArray();
            case ENUM -> {
                int number = in.readEnum();
                yield member.words().getOrDefault(number, String.valueOf(number));
            }
            case GROUP, MESSAGE -> throw new IllegalArgumentException(member.name() + " is no scalar");
        };
    }

    /** NaN as text, which a number field then rejects by name. */
    private static Object number(double value) {
        return Double.isFinite(value) ? (Object) value : String.valueOf(value);
    }

    private static Object unsigned(long value) {
        return value >= 0 ? (Object) value : Long.toUnsignedString(value);
    }
}
