package io.tracklight.testkit.database;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Debian's PostgreSQL with PostGIS. Its user {@code fleet} is no superuser, and owns the database of that name. */
public final class PostgresServer implements AutoCloseable {
    public static final String USER = "fleet";
    public static final String PASSWORD = "s3cret word";

    private final ServerHome home = new ServerHome("postgres");
    private final int port = TcpProxy.freePort();
    private final Certificates certificates = new Certificates(home.folder());

    /** The caller brings the JDBC driver. */
    public PostgresServer() throws IOException, SQLException {
        try {
            start(programs().orElseThrow(() -> new IOException("PostgreSQL with PostGIS is not installed")));
        } catch (IOException | SQLException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Skips the test where the server is not installed, except under {@code CI=true}. */
    public static PostgresServer startOrSkip() throws IOException, SQLException {
        assumeTrue(programs().isPresent() || "true".equals(System.getenv("CI")), "needs PostgreSQL with PostGIS");
        return new PostgresServer();
    }

    public static Optional<Path> programs() {
        return IntStream.range(12, 40)
                .filter(version ->
                        Files.exists(Path.of("/usr/share/postgresql/" + version + "/extension/postgis.control")))
                .mapToObj(version -> Path.of("/usr/lib/postgresql/" + version + "/bin"))
                .filter(folder -> Files.exists(folder.resolve("initdb")))
                .findFirst();
    }

    private void start(Path programs) throws IOException, SQLException {
        Files.setPosixFilePermissions(certificates.serverKeyFile(), PosixFilePermissions.fromString("rw-------"));
        Files.writeString(home.folder().resolve("password"), PASSWORD);
        home.run(
                programs.resolve("initdb").toString(),
                "--pgdata=data",
                "--username=postgres",
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync");
        home.start(
                Map.of(),
                List.of(
                        programs.resolve("postgres").toString(),
                        "-Ddata",
                        "--listen_addresses=127.0.0.1",
                        "--port=" + port,
                        "--unix_socket_directories=",
                        "--fsync=off",
                        "--ssl=on",
                        "--ssl_cert_file=" + certificates.serverCertFile(),
                        "--ssl_key_file=" + certificates.serverKeyFile()),
                () -> administer("postgres", "SELECT 1"));
        administer("postgres", "CREATE USER fleet PASSWORD '" + PASSWORD + "'");
        administer("postgres", "CREATE DATABASE fleet OWNER fleet");
        administer("postgres", "CREATE DATABASE plain OWNER fleet");
        administer("fleet", "CREATE EXTENSION postgis");
    }

    private boolean administer(String database, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url(port, database), "postgres", PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return true;
        }
    }

    public int port() {
        return port;
    }

    /** The authority that has signed the server's certificate. */
    public Path caFile() {
        return certificates.caFile();
    }

    /** Without TLS. The database {@code fleet} has PostGIS, and {@code plain} does not. */
    public static String url(int port, String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?sslmode=disable";
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(url(port, database), USER, PASSWORD);
    }

    @Override
    public void close() {
        home.close();
    }
}
