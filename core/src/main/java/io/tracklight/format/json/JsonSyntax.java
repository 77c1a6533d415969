package io.tracklight.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.Role;
import io.tracklight.format.RowEncoder;
import io.tracklight.format.Syntax;
import io.tracklight.format.Words;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.text.Numbers;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Values as JSON, with the escapes that it demands and no others. */
public final class JsonSyntax implements Syntax {
    /** The characters with a short escape, and the letter of each. */
    static final String ESCAPED = "\"\\\b\f\n\r\t/";

    static final String ESCAPES = "\"\\bfnrt/";

    /** Marks what ends a run of plain text in a string: a quote, a backslash or a control character. */
    static long special(long word) {
        return Words.equal(word, Words.repeat('"')) | Words.equal(word, Words.repeat('\\')) | Words.below(word, ' ');
    }

    public static String quote(String text) {
        Bytes out = new Bytes(text.length() + 32);
        new JsonSyntax().object(text, out);
        return out.toString();
    }

    /** Adds an object with those members, given as name and column. */
    public static void layOut(Map<String, Integer> columns, RowEncoder.Template template) {
        template.text("{");
        String before = "";
        int others = template.schema().column(Role.OTHERS);
        for (Map.Entry<String, Integer> column : columns.entrySet()) {
            if (column.getValue() != others) {
                template.text(before + quote(column.getKey()) + ":").value(column.getValue());
                before = ",";
            }
        }
        if (columns.containsValue(others)) {
            Set<String> written = new HashSet<>(columns.keySet());
            written.remove(template.schema().field(others).name());
            template.members(others, written);
        }
        template.text("}");
    }

    @Override
    public String nullText() {
        return "null";
    }

    @Override
    public byte decimalMark() {
        return '.';
    }

    @Override
    public void text(byte[] bytes, int from, int length, Bytes out) {
        byte[] json = out.reserve(length + 16);
        int at = out.size();
        json[at++] = '"';
        int end = from + length;
        int next = from;
        while (next < end) {
            long word = Words.at(bytes, next);
            Bytes.putLong(json, at, word);
            long marks = Words.prefix(special(word), end - next);
            if (marks == 0) {
                at += Math.min(8, end - next);
                next += 8;
            } else {
                next += Words.first(marks);
                out.resize(at + Words.first(marks));
                json = out.reserve(end - next + 24);
                at = escape(bytes[next++], json, out.size());
            }
        }
        json[at] = '"';
        out.resize(at + 1);
    }

    private static int escape(byte character, byte[] json, int at) {
        int known = ESCAPED.indexOf(character);
        json[at] = '\\';
        if (known >= 0) {
            json[at + 1] = (byte) ESCAPES.charAt(known);
            return at + 2;
        }
        json[at + 1] = 'u';
        json[at + 2] = json[at + 3] = '0';
        json[at + 4] = (byte) Character.forDigit(character >> 4, 16);
        json[at + 5] = (byte) Character.forDigit(character & 15, 16);
        return at + 6;
    }

    @Override
    public void object(@Nullable Object value, Bytes out) {
        if (value instanceof String text) {
            byte[] bytes = text.getBytes(UTF_8);
            text(bytes, 0, bytes.length, out);
        } else if (value instanceof Double number) {
            Numbers.append(number.doubleValue(), out);
        } else if (value instanceof byte[] bytes) {
            object(Base64.getEncoder().encodeToString(bytes), out);
        } else if (value instanceof Geometry geometry) {
            GeoJsonGeometry.write(geometry, out);
        } else if (value instanceof List<?> items) {
            out.append((byte) '[');
            for (Object item : items) {
                object(item, out);
                out.append((byte) ',');
            }
            close(']', items.isEmpty(), out);
        } else if (value instanceof Map<?, ?> members) {
            out.append((byte) '{');
            members.forEach((name, member) -> {
                object(name, out);
                out.append((byte) ':');
                object(member, out);
                out.append((byte) ',');
            });
            close('}', members.isEmpty(), out);
        } else {
            out.append(String.valueOf(value).getBytes(UTF_8));
        }
    }

    /** Puts the bracket in place of the last comma. */
    private static void close(char bracket, boolean isEmpty, Bytes out) {
        out.resize(out.size() - (isEmpty ? 0 : 1));
        out.append((byte) bracket);
    }
}
