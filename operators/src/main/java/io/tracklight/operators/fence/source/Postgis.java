package io.tracklight.operators.fence.source;

import static java.util.Objects.requireNonNull;

import io.tracklight.connector.sql.Postgres;
import io.tracklight.connector.sql.Table;
import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBReader;

/** Fences in tables or views of PostGIS. The server sums up their rows, so unchanged ones are not fetched again. */
record Postgis(Postgres database, Settings item) implements Origin {
    /** The tables with a spatial column that the user may read, and whether that column can hold polygons. */
    private static final String TABLES = """
            SELECT nspname || '.' || relname, relname, pg_table_is_visible(c.oid),
              bool_or(format_type(atttypid, atttypmod) !~* '\\((multi)?(point|linestring)')
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
              JOIN pg_attribute ON attrelid = c.oid AND NOT attisdropped JOIN pg_type t ON t.oid = atttypid
            WHERE typname IN ('geometry', 'geography') AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition
              AND has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE')
              AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
            GROUP BY c.oid, nspname, relname ORDER BY 1""";

    private record Spatial(String fullName, boolean takesPolygons) {}

    private interface Reading<T> {
        T from(Connection connection) throws SQLException, IOException;
    }

    /** Contacts nothing. */
    static Postgis plan(Settings item, PlanContext context) {
        return new Postgis(Postgres.of(item.get(SourceKeys.SERVER), item, context), item);
    }

    @Override
    public Path path() {
        return Path.of(FileKind.POSTGIS.word());
    }

    @Override
    public Object version() throws IOException {
        return connected(connection -> {
            Map<String, Spatial> tables = tables(connection);
            List<Object> version = new ArrayList<>(List.of(tables.keySet()));
            List<String> followed = named().isEmpty()
                    ? regions(tables, false).stream().limit(1).toList()
                    : named().stream()
                            .flatMap(name -> FenceFile.match(name, tables.keySet()).stream())
                            .toList();
            for (String name : followed) {
                String table = database.quoteTable(requireNonNull(tables.get(name)).fullName);
                try (Statement statement = connection.createStatement();
                        ResultSet sum = statement.executeQuery(
                                "SELECT sum(hashtextextended(CAST(ROW(t.*) AS text), 0)) FROM " + table + " t")) {
                    sum.next();
                    version.add(String.valueOf(sum.getString(1)));
                }
            }
            return version;
        });
    }

    List<Layer> read(FenceFile file) throws IOException {
        return connected(connection -> {
            Map<String, Spatial> tables = tables(connection);
            List<String> regions = regions(tables, file.takesPointsAndLines());
            List<Layer> layers = new ArrayList<>();
            for (String name : file.chooseDatasets(regions, tables.keySet())) {
                Table table = Table.read(database, requireNonNull(tables.get(name)).fullName, connection);
                layers.add(layer(file.newLayer(name), table, geometryColumn(table, file), connection));
            }
            return layers;
        });
    }

    private <T> T connected(Reading<T> reading) throws IOException {
        try (Connection connection = database.connect(false)) {
            // One snapshot, so that a change to several tables is seen whole.
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            return reading.from(connection);
        } catch (SQLException e) {
            throw database.cannot("read the fences", e);
        }
    }

    private List<String> named() {
        return item.find(SourceKeys.DATASET_NAMES).orElse(List.of()).stream()
                .map(Text::value)
                .toList();
    }

    /** By their bare names where the search path finds them, unless the model writes the schema. */
    private Map<String, Spatial> tables(Connection connection) throws SQLException {
        Map<String, Spatial> tables = new LinkedHashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(TABLES)) {
            while (rows.next()) {
                String full = rows.getString(1);
                boolean bare = rows.getBoolean(3) && named().stream().noneMatch(full::equalsIgnoreCase);
                tables.put(bare ? rows.getString(2) : full, new Spatial(full, rows.getBoolean(4)));
            }
        }
        return tables;
    }

    /** A table of points or lines counts where the node gives a radius, and it is named or the only one. */
    private List<String> regions(Map<String, Spatial> tables, boolean hasRadius) {
        return tables.entrySet().stream()
                .filter(table ->
                        table.getValue().takesPolygons || tables.size() == 1 || (hasRadius && !named().isEmpty()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static TableColumn geometryColumn(Table table, FenceFile file) {
        List<TableColumn> spatial =
                table.columns().stream().filter(TableColumn::isSpatial).toList();
        return file.find(SourceKeys.GEOMETRY_COLUMN)
                .map(name -> table.find(name.value()).filter(TableColumn::isSpatial))
                .orElse(spatial.size() == 1 ? Optional.of(spatial.get(0)) : Optional.empty())
                .orElseThrow(() -> file.refuse(
                        "the fences of `" + table.name() + "` must be in one of the columns " + Table.list(spatial),
                        "name it in `geometryColumn` beside `server`"));
    }

    private static Layer layer(Layer layer, Table table, TableColumn shapes, Connection connection)
            throws SQLException, IOException {
        List<TableColumn> attributes = table.columns().stream()
                .filter(column -> !column.isSpatial() && layer.attribute(column.name()) >= 0)
                .toList();
        List<TableColumn> key = table.primaryKey();
        // A row keeps its key when others are deleted, so that is a better record number than its place.
        boolean numbered = key.size() == 1 && key.get(0).type().matches("smallint|integer|bigint");
        String selected = Table.list(Stream.of(List.of(shapes), attributes, key)
                .flatMap(List::stream)
                .toList());
        String order = key.isEmpty() ? "CAST(ROW(" + selected + ") AS text)" : Table.list(key);
        Set<Integer> srids = new HashSet<>();
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(1000);
            ResultSet row =
                    statement.executeQuery("SELECT " + selected + " FROM " + table.sql() + " ORDER BY " + order);
            for (int place = 1; row.next(); place++) {
                for (int i = 0; i < attributes.size(); i++) {
                    layer.set(layer.attribute(attributes.get(i).name()), value(row, i + 2));
                }
                long number = numbered ? row.getLong(attributes.size() + 2) : place;
                String hex = row.getString(1);
                Geometry shape = hex == null ? null : GeoPackageReader.wkb(WKBReader.hexToBytes(hex), number);
                if (shape != null && !shape.isEmpty()) {
                    srids.add(shape.getSRID());
                }
                layer.add(number, shape, null);
            }
        }
        if (srids.size() > 1) {
            throw new FenceFileException(
                    "`" + table.name() + "` mixes the SRIDs " + srids, "read a view that applies ST_Transform");
        }
        for (int srid : srids) {
            declareCrs(srid, layer, connection);
        }
        return layer;
    }

    private static @Nullable Object value(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return Layer.number(new BigDecimal(row.getString(column)));
        }
        return value instanceof Boolean ? value : row.getString(column);
    }

    private static void declareCrs(int srid, Layer layer, Connection connection) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT auth_name, auth_srid, coalesce(srtext, '') FROM spatial_ref_sys WHERE srid = ?")) {
            query.setInt(1, srid);
            ResultSet known = query.executeQuery();
            if (known.next()) {
                GeoPackageReader.declareCrs(srid, known.getString(1), known.getInt(2), known.getString(3), layer);
            } else if (srid != 0) {
                layer.declareUnknown("the SRID " + srid + ", which `spatial_ref_sys` lacks");
            }
        }
    }
}
