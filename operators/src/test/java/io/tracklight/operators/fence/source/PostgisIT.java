package io.tracklight.operators.fence.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.model.Binder;
import io.tracklight.model.Settings;
import io.tracklight.node.FolderContext;
import io.tracklight.testkit.database.PostgresServer;
import io.tracklight.testkit.net.TcpProxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgisIT {
    private static final String SQUARE = "ST_MakeEnvelope(10, 50, 11, 51, 4326)";
    private static PostgresServer server;

    private final List<String> warnings = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        server = PostgresServer.startOrSkip();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void dropTables() throws SQLException {
        run("DROP TABLE IF EXISTS zones, buses, stops; DROP SCHEMA IF EXISTS city CASCADE");
    }

    private static void run(String sql) throws SQLException {
        try (Connection connection = server.connect("fleet");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static LiveSource.Watch watch(int port, String itemKeys, String nodeKeys) {
        String json = """
                {'connection': {'type': 'postgis', 'info': [{'server': 'postgresql://127.0.0.1:%d/fleet',
                  'userName': 'fleet', 'password': '%s', 'tls': {'caFile': 'ca.pem'}%s}]}%s}""".formatted(port, PostgresServer.PASSWORD, itemKeys, nodeKeys)
                .replace("ca.pem", server.caFile().getFileName().toString())
                .replace('\'', '"');
        FolderContext context = new FolderContext(server.caFile().getParent());
        Settings node =
                new Binder(context.diagnostics()).bind(json, FenceLoader.KEYS).orElseThrow();
        return LiveSource.plan(node, 4326, List.of(), context).orElseThrow().watch();
    }

    private List<Fence> look(LiveSource.Watch watch) throws Exception {
        return watch.look(warnings::add).orElseThrow().fences();
    }

    @Test
    void onlyTableOfPolygonsIsReadAgainWhenItChangesAndRowsKeepTheirIds() throws Exception {
        run("CREATE TABLE buses (g geometry(Point, 4326));"
                + "CREATE TABLE zones (gid bigint PRIMARY KEY, \"Name\" text, t text, g geometry(Polygon, 4326));"
                + "INSERT INTO zones VALUES (3, '港', '', " + SQUARE + "), (5000000000, 'depot', '', " + SQUARE + ")");
        try (LiveSource.Watch watch = watch(server.port(), "", ", 'fenceName': 'name'")) {
            assertThat(look(watch))
                    .extracting(fence -> fence.id() + " " + fence.name())
                    .containsExactly("3 港", "5000000000 depot");
            run("INSERT INTO buses VALUES (ST_Point(1, 2, 4326))");
            assertThat(watch.look(warnings::add)).isEmpty();

            run("DELETE FROM zones WHERE gid = 3");
            assertThat(look(watch)).extracting(Fence::id).containsExactly("5000000000");
            run("UPDATE zones SET g = ST_Translate(g, 1, 0)");
            assertThat(look(watch).get(0).shape().getEnvelopeInternal().getMinX())
                    .isEqualTo(11);
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void viewInAnotherSchemaAndCrsIsTransformed() throws Exception {
        run(
                "CREATE SCHEMA city; CREATE VIEW city.\"odd\"\"; --\" AS SELECT 7.0 AS code, ST_Point(0, 0) AS label, ST_Transform("
                        + SQUARE + ", 3857) AS area");
        String dataset = ", 'datasetNames': ['city.odd\\'; --']";
        try (LiveSource.Watch unclear = watch(server.port(), dataset, "");
                LiveSource.Watch watch =
                        watch(server.port(), dataset + ", 'geometryColumn': 'area'", ", 'fenceID': 'code'")) {
            assertThatThrownBy(() -> look(unclear)).hasMessageContainingAll("\"label\", \"area\"", "`geometryColumn`");
            Fence fence = look(watch).get(0);
            assertThat(fence.id()).isEqualTo("7");
            assertThat(fence.shape().getEnvelopeInternal().getMaxY()).isBetween(51 - 1e-9, 51 + 1e-9);
        }
    }

    @Test
    void tableOfPointsGivesCircles() throws Exception {
        run(
                "CREATE TABLE zones (g geometry); CREATE TABLE stops (g geography(Point)); INSERT INTO stops VALUES ('POINT(10 50)')");
        try (LiveSource.Watch watch = watch(server.port(), ", 'datasetNames': ['public.stops']", ", 'radius': 100")) {
            assertThat(look(watch).get(0).shape().getEnvelopeInternal().getHeight())
                    .isBetween(0.0017, 0.0019);
        }
    }

    @Test
    void whatCannotBeReadIsNamed() throws Exception {
        run("CREATE TABLE zones (g geometry); INSERT INTO zones VALUES (" + SQUARE + "), (ST_Transform(" + SQUARE
                + ", 3857))");
        try (LiveSource.Watch misspelt = watch(server.port(), ", 'datasetNames': ['zoens']", "");
                LiveSource.Watch mixed = watch(server.port(), "", "")) {
            assertThatThrownBy(() -> look(misspelt)).hasMessageContainingAll("no dataset `zoens`", "`zones`");
            assertThatThrownBy(() -> look(mixed)).hasMessageContaining("mixes the SRIDs");
        }
    }

    @Test
    void planningContactsNothingAndAServerThatIsDownIsOneLine() throws Exception {
        try (TcpProxy proxy = new TcpProxy(server.port());
                LiveSource.Watch watch = watch(proxy.port(), "", "")) {
            assertThat(proxy.connections()).isZero();
            proxy.cut();
            assertThatThrownBy(() -> look(watch))
                    .hasMessageStartingWith("cannot read the fences in postgresql://" + proxy.address() + "/fleet: ");
        }
    }
}
