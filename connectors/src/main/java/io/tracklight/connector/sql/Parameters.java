package io.tracklight.connector.sql;

import static java.util.Objects.requireNonNull;

import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.connector.upsert.Newest;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Column;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.geo.Wkt;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Binds records to the parameters of a {@link Target}'s upsert. For one thread. */
final class Parameters {
    private final PreparedStatement statement;
    private final Schema schema;
    private final Target.Cell[] cells;
    private final FieldType[] types;

    /** What goes before each column's WKT. */
    private final String[] srids;

    private final Times times = Times.of(null, ZoneOffset.UTC);
    private final JsonSyntax json = new JsonSyntax();
    private final Bytes text = new Bytes(64);

    Parameters(PreparedStatement statement, Target target, Map<Target.Cell, TableColumn> columns) {
        this.statement = statement;
        schema = target.schema();
        cells = columns.keySet().toArray(Target.Cell[]::new);
        types = Stream.of(cells).map(target::typeOf).toArray(FieldType[]::new);
        srids = columns.values().stream()
                .map(column -> target.database() instanceof Postgres && column.isSpatial()
                        ? "SRID=" + schema.epsg() + ";"
                        : "")
                .toArray(String[]::new);
    }

    /** Adds a row to the statement's batch. The stamps are needed only by a target that keeps features. */
    void add(Batch batch, int row, @Nullable Newest stamps) throws SQLException {
        for (int i = 0; i < cells.length; i++) {
            switch (cells[i].content()) {
                case FIELD -> setField(i, batch.column(cells[i].field()), row);
                case POINT -> statement.setString(i + 1, point(srids[i], batch, row));
                case EVENT_ID -> statement.setString(i + 1, batch.eventId(row));
                case STAMP ->
                    statement.setBytes(i + 1, requireNonNull(stamps).stamp(row).bytes());
            }
        }
        statement.addBatch();
    }

    private void setField(int cell, Column column, int row) throws SQLException {
        FieldType type = types[cell];
        int parameter = cell + 1;
        if (column.isNull(row)) {
            statement.setNull(parameter, Types.OTHER);
        } else if (column instanceof DoubleColumn doubles) {
            statement.setDouble(parameter, doubles.values()[row]);
        } else if (column instanceof TextColumn texts) {
            statement.setString(parameter, texts.get(row));
        } else if (column instanceof LongColumn longs) {
            setLong(parameter, type, longs.values()[row]);
        } else if (type == FieldType.LONGBINARY) {
            statement.setBytes(parameter, (byte[]) column.get(row));
        } else if (type == FieldType.GEOMETRY) {
            statement.setString(parameter, srids[cell] + Wkt.write((Geometry) requireNonNull(column.get(row))));
        } else {
            text.resize(0);
            json.object(column.get(row), text);
            statement.setString(parameter, text.toString());
        }
    }

    private void setLong(int parameter, FieldType type, long value) throws SQLException {
        if (type == FieldType.DATETIME) {
            statement.setString(parameter, times.toString(value));
        } else if (type == FieldType.BOOLEAN) {
            statement.setBoolean(parameter, value != 0);
        } else {
            statement.setLong(parameter, value);
        }
    }

    private @Nullable String point(String srid, Batch batch, int row) {
        return batch.column(schema.column(Role.X)).get(row) instanceof Number x
                        && batch.column(schema.column(Role.Y)).get(row) instanceof Number y
                ? srid + "POINT (" + Numbers.toString(x.doubleValue()) + " " + Numbers.toString(y.doubleValue()) + ")"
                : null;
    }
}
