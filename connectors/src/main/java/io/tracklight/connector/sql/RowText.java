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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.WKBReader;

/**
 * Writes rows as JSON objects. That is a record's original text, and what its fields are read from, so a value in a
 * table is judged as it is in a file. One thread may fetch cells while another writes them.
 */
final class RowText {
    private static final GeometryFactory SHAPES = new GeometryFactory();
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final int BYTES_PER_CELL = 24;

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
    private final boolean dynamic;
    private final int epsg;
    private final JsonSyntax json = new JsonSyntax();
    private final Times isoTimes;
    private final Times streamTimes;

    /** How many of the first members are the rising column and the key. */
    private final int ordering;

    private final Bytes out = new Bytes(256);
    private @Nullable Problem problem;

    /** SQLite's text that may not be UTF-8, with the bytes that the driver has hidden. */
    private record DoubtfulText(String text, byte[] bytes) {}

    /**
     * A written row.
     *
     * @param text valid until the next row is written
     * @param value its value in the rising column
     * @param key the hash of its key
     * @param problem why it cannot be a record
     */
    record Row(Bytes text, Object value, long key, @Nullable Problem problem) {}

    RowText(Query query, Table table, List<TableColumn> ordering) {
        dynamic = query.database() instanceof Sqlite;
        epsg = query.schema().epsg();
        TimeRules rules = query.schema().time();
        isoTimes = Times.of(null, rules.zone());
        streamTimes = rules.format() == null ? isoTimes : Times.of(rules);
        this.ordering = ordering.size();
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

    /** Takes the current row from the driver. */
    @Nullable
    Object[] cells(ResultSet row) throws SQLException {
        @Nullable Object[] cells = new Object[members.length];
        if (dynamic) {
            SqliteCells.read(row, cells);
        }
        for (int i = 0; i < cells.length; i++) {
            if (!dynamic) {
                cells[i] = row.getBytes(i + 1);
            } else if (cells[i] instanceof String text && text.indexOf('\uFFFD') >= 0) {
                cells[i] = new DoubtfulText(text, row.getBytes(i + 1));
            }
        }
        return cells;
    }

    /** About how much memory a row's cells take. */
    static long weight(@Nullable Object[] cells) {
        long weight = 0;
        for (Object cell : cells) {
            Object content = cell instanceof DoubtfulText doubtful ? doubtful.bytes : cell;
            weight += BYTES_PER_CELL
                    + (content instanceof byte[] bytes
                            ? bytes.length
                            : content instanceof String text ? text.length() : 0);
        }
        return weight;
    }

    /** Where a page goes on from, after that row. */
    List<Object> orderOf(@Nullable Object[] cells) {
        return IntStream.range(0, ordering).mapToObj(i -> bindable(cells, i)).toList();
    }

    private @Nullable Object bindable(@Nullable Object[] cells, int i) {
        if (!dynamic && members[i].form != Form.BYTES && cells[i] instanceof byte[] text) {
            return new String(text, UTF_8);
        }
        return cells[i] instanceof DoubtfulText doubtful ? doubtful.text : cells[i];
    }

    Row write(@Nullable Object[] cells) {
        out.resize(0);
        problem = null;
        long key = 0;
        for (int i = 0; i < members.length; i++) {
            Member member = members[i];
            out.append(member.before);
            int start = out.size();
            Object value = cells[i];
            if (value == null) {
                out.append(NULL);
            } else if (value instanceof byte[] bytes) {
                write(member, bytes);
            } else if (value instanceof Double real) {
                json.object(Double.isFinite(real) ? real : real.toString(), out);
            } else if (value instanceof Number whole) {
                Numbers.append(whole.longValue(), out);
            } else {
                byte[] bytes =
                        value instanceof DoubtfulText doubtful ? doubtful.bytes : ((String) value).getBytes(UTF_8);
                json.text(bytes, 0, bytes.length, out);
            }
            if (i > 0 && i < ordering) {
                key = Hash.combine(key, Hash.of(out.array(), start, out.size() - start));
            }
        }
        out.append((byte) '}');
        return new Row(out, requireNonNull(comparable(bindable(cells, 0))), key, problem);
    }

    private void write(Member member, byte[] bytes) {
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
            case HEX_WKB -> writeShape(member, WKBReader.hexToBytes(new String(bytes, UTF_8)));
            case BYTES, DYNAMIC -> {
                if (member.isShape) {
                    writeShape(member, bytes);
                } else {
                    json.object(bytes, out);
                }
            }
        }
    }

    private void writeShape(Member member, byte[] wkb) {
        try {
            Geometry shape = Wkb.read(wkb, SHAPES);
            json.object(shape, out);
            if (shape.getSRID() > 0 && shape.getSRID() != epsg) {
                problem = new Problem(
                        "`" + member.name + "` is not in the stream's CRS; set `epsg` in `metadata`",
                        "its SRID is " + shape.getSRID() + ", and the stream's " + epsg);
            }
        } catch (IllegalArgumentException e) {
            json.object(wkb, out);
            problem = new Problem("`" + member.name + "` is a curved or damaged geometry", Causes.of(e));
        }
    }
}
