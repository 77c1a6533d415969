package io.tracklight.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKBWriter;

/** The values of an {@link ObjectColumn} as bytes: a letter for the type, then the value. */
public final class ValueCodec {
    private ValueCodec() {}

    public static void write(@Nullable Object value, Bytes out) {
        if (value == null) {
            out.append((byte) 'N');
        } else if (value instanceof Boolean flag) {
            out.append((byte) (flag ? 'T' : 'F'));
        } else if (value instanceof Long whole) {
            out.append((byte) 'L');
            out.appendLong(whole);
        } else if (value instanceof Double number) {
            out.append((byte) 'D');
            out.appendLong(Double.doubleToRawLongBits(number));
        } else if (value instanceof String text) {
            out.append((byte) 'S');
            out.appendText(text);
        } else if (value instanceof byte[] bytes) {
            out.append((byte) 'B');
            out.appendBlock(bytes);
        } else if (value instanceof Geometry geometry) {
            out.append((byte) 'G');
            out.appendBlock(new WKBWriter().write(geometry));
        } else if (value instanceof List<?> items) {
            out.append((byte) 'A');
            out.appendInt(items.size());
            items.forEach(item -> write(item, out));
        } else {
            Map<?, ?> members = (Map<?, ?>) value;
            out.append((byte) 'M');
            out.appendInt(members.size());
            members.forEach((name, member) -> {
                out.appendText((String) name);
                write(member, out);
            });
        }
    }

    public static @Nullable Object read(BytesReader in) {
        byte type = in.readByte();
        return switch (type) {
            case 'N' -> null;
            case 'T' -> true;
            case 'F' -> false;
            case 'L' -> in.readLong();
            case 'D' -> Double.longBitsToDouble(in.readLong());
            case 'S' -> in.readText();
            case 'B' -> in.readBlock();
            case 'G' -> readGeometry(in.readBlock());
            case 'A' -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    items.add(read(in));
                }
                yield items;
            }
            case 'M' -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    members.put(in.readText(), read(in));
                }
                yield members;
            }
            default -> throw new IllegalArgumentException("unknown value type " + type);
        };
    }

    private static Geometry readGeometry(byte[] wkb) {
        try {
            return new WKBReader().read(wkb);
        } catch (ParseException e) {
            throw new IllegalArgumentException("unreadable geometry", e);
        }
    }
}
