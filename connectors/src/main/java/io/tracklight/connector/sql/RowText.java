package io.tracklight.connector.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.data.Bytes;
import io.tracklight.data.Hash;
import io.tracklight.data.TimeRules;
import io.tracklight.format.Problem;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.geo.Wkb;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.WKBReader;

/**
 * Writes rows as JSON objects. That is a record's original text, and what its fields are read from, so a value in a
 * table is judged as it is in a file. For one thread.
 */
final class RowText {
    private static final GeometryFactory SHAPES = new GeometryFactory();
    private static final byte[] NULL = "null".getBytes(UTF_8);

    /** How a column's values come from the driver. */
    private enum Form {
        /** SQLite, where each value has a type of its own. */
        DYNAMIC,
        TEXT,
        NUMBER,
        BOOLEAN,
        TIME,
        JSON,
        BYTES,
        HEX_WKB
    }

    /** One member of the object; {@code before} is its name with the punctuation around it. */
    private record Member(String name, byte[] before, TableColumn column, Form form, boolean isShape) {}

    private final Member[] members;
    private final @Nullable Object[] cells;
    private final boolean dynamic;
    private final int epsg;
    private final JsonSyntax json = new JsonSyntax();
    private final Times isoTimes;
    private final Times streamTimes;

    /** The values of the rising column and the key, which are the first members, in the last row. */
    private final @Nullable Object[] order;

    RowText(Query query, Table table, List<TableColumn> ordering) {
        dynamic = query.database() instanceof Sqlite;
        epsg = query.schema().epsg();
        TimeRules rules = query.schema().time();
        isoTimes = Times.of(null, rules.zone());
        streamTimes = rules.format() == null ? isoTimes : Times.of(rules);
        order = new Object[ordering.size()];
        Map<String, TableColumn> columns = new LinkedHashMap<>();
        ordering.forEach(column -> columns.put(column.name(), column));
        for (String name :
                query.members().isEmpty() ? table.names() : query.members().keySet()) {
            columns.computeIfAbsent(name, table::require);
        }
        List<Member> list = new ArrayList<>();
        columns.forEach((name, column) -> list.add(new Member(
                name,
                ((list.isEmpty() ? "{" : ",") + JsonSyntax.quote(name) + ":").getBytes(UTF_8),
                column,
                formOf(column),
                query.members().getOrDefault(name, false))));
        members = list.toArray(Member[]::new);
        cells = new Object[members.length];
    }

    private Form formOf(TableColumn column) {
        String type = column.type();
        if (dynamic) {
            return Form.DYNAMIC;
        } else if (isArray(column) || type.matches("jsonb?")) {
            return Form.JSON;
        } else if (column.isSpatial()) {
            return Form.HEX_WKB;
        } else if (column.isTime()) {
            return Form.TIME;
        } else if (type.matches("smallint|integer|bigint|real|double precision|numeric.*")) {
            return Form.NUMBER;
        }
        return type.equals("boolean") ? Form.BOOLEAN : type.equals("bytea") ? Form.BYTES : Form.TEXT;
    }

    private boolean isArray(TableColumn column) {
        return !dynamic && column.type().endsWith("[]");
    }

    /** The rising column is the first. */
    String selectList() {
        return Stream.of(members)
                .map(Member::column)
                .map(column -> isArray(column) ? "to_json(" + column.sql() + ")" : column.sql())
                .collect(Collectors.joining(", "));
    }

    /** The first column as a value that can be bound again, and that equals those which tie with it. */
    @Nullable
    Object risingValue(ResultSet row) throws SQLException {
        return comparable(dynamic ? row.getObject(1) : row.getString(1));
    }

    private @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof byte[]) {
            throw new NodeFailure("the rising column `" + members[0].name + "` holds bytes; choose a number or a time");
        } else if (value instanceof String text && members[0].form == Form.NUMBER && text.indexOf('.') >= 0) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return value instanceof Integer small ? (Object) small.longValue() : value;
    }

    /** Where the next page goes on from. */
    List<Object> lastOrder() {
        return Arrays.asList(order.clone());
    }

    void add(ResultSet row, Page page) throws SQLException {
        Bytes out = page.text;
        if (dynamic) {
            SqliteCells.read(row, cells);
        }
        long key = 0;
        for (int i = 0; i < members.length; i++) {
            Member member = members[i];
            out.append(member.before);
            int start = out.size();
            Object value = dynamic ? cells[i] : row.getBytes(i + 1);
            if (value == null) {
                out.append(NULL);
            } else if (value instanceof byte[] bytes) {
                write(member, bytes, page);
            } else if (value instanceof String text) {
                // The driver hides bytes that are not UTF-8 behind this character.
                byte[] bytes = text.indexOf('\uFFFD') < 0 ? text.getBytes(UTF_8) : row.getBytes(i + 1);
                json.text(bytes, 0, bytes.length, out);
            } else if (value instanceof Double real) {
                json.object(Double.isFinite(real) ? real : real.toString(), out);
            } else {
                Numbers.append(((Number) value).longValue(), out);
            }
            if (i < order.length) {
                order[i] = !dynamic && member.form != Form.BYTES && value instanceof byte[] text
                        ? new String(text, UTF_8)
                        : value;
                key = i == 0 ? 0 : Hash.combine(key, Hash.of(out.array(), start, out.size() - start));
            }
        }
        out.append((byte) '}');
        page.values[page.size] = requireNonNull(comparable(order[0]));
        page.keys[page.size] = key;
        page.ends[page.size++] = out.size();
    }

    private void write(Member member, byte[] bytes, Page page) {
        Bytes out = page.text;
        switch (member.form) {
            case TEXT -> json.text(bytes, 0, bytes.length, out);
            case JSON -> out.append(bytes);
            case BOOLEAN -> json.object(bytes[0] == 't', out);
            case NUMBER -> {
                if (Numbers.isDigit(bytes[bytes.length - 1])) {
                    out.append(bytes);
                } else {
                    json.text(bytes, 0, bytes.length, out);
                }
            }
            case TIME -> {
                // The fields read times in the stream's `dateTimeFormat`.
                long micros = streamTimes == isoTimes ? Times.NONE : isoTimes.parse(bytes, 0, bytes.length);
                byte[] text = micros == Times.NONE
                        ? bytes
                        : streamTimes.toString(micros).getBytes(UTF_8);
                json.text(text, 0, text.length, out);
            }
            case HEX_WKB -> writeShape(member, WKBReader.hexToBytes(new String(bytes, UTF_8)), page);
            case BYTES, DYNAMIC -> {
                if (member.isShape) {
                    writeShape(member, bytes, page);
                } else {
                    json.object(bytes, out);
                }
            }
        }
    }

    private void writeShape(Member member, byte[] wkb, Page page) {
        try {
            Geometry shape = Wkb.read(wkb, SHAPES);
            json.object(shape, page.text);
            if (shape.getSRID() > 0 && shape.getSRID() != epsg) {
                page.problems.put(
                        page.size,
                        new Problem(
                                "`" + member.name + "` is not in the stream's CRS; set `epsg` in `metadata`",
                                "its SRID is " + shape.getSRID() + ", and the stream's " + epsg));
            }
        } catch (IllegalArgumentException e) {
            json.object(wkb, page.text);
            page.problems.put(
                    page.size, new Problem("`" + member.name + "` is a curved or damaged geometry", Causes.of(e)));
        }
    }
}
