package io.tracklight.testkit.broker;

import io.tracklight.testkit.ServerProcess;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Debian's RabbitMQ, with a plain port and one for TLS. Its one user is {@code guest}, with the same password. It takes
 * messages of up to 1 MiB.
 */
public final class RabbitMq implements Closeable {
    /** The one on the path runs only as root, and in the system's folders. */
    private static final Path PROGRAM = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");

    private final int port = TcpProxy.freePort();
    private final int securePort = TcpProxy.freePort();
    private final Certificates certificates;
    private final ServerProcess portMapper;
    private final ServerProcess process;

    public static boolean isInstalled() {
        return Files.isExecutable(PROGRAM);
    }

    public RabbitMq(Path folder) throws IOException {
        certificates = new Certificates(folder);
        Path settings = Files.writeString(folder.resolve("rabbitmq.conf"), """
                listeners.tcp.1 = 127.0.0.1:%d
                listeners.ssl.1 = 127.0.0.1:%d
                ssl_options.cacertfile = %s
                ssl_options.certfile = %s
                ssl_options.keyfile = %s
                distribution.listener.interface = 127.0.0.1
                disk_free_limit.absolute = 1MB
                max_message_size = 1048576
                """.formatted(
                port, securePort, certificates.caFile(), certificates.serverCertFile(), certificates.serverKeyFile()));
        int mapperPort = TcpProxy.freePort();
        Map<String, String> environment = new HashMap<>();
        environment.put("HOME", folder.toString());
        environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
        environment.put("ERL_EPMD_PORT", String.valueOf(mapperPort));
        environment.put("RABBITMQ_NODENAME", "rabbit" + port + "@localhost");
        environment.put("RABBITMQ_DIST_PORT", String.valueOf(TcpProxy.freePort()));
        environment.put("RABBITMQ_CONFIG_FILE", settings.toString());
        environment.put("RABBITMQ_MNESIA_BASE", folder.resolve("data").toString());
        environment.put("RABBITMQ_LOG_BASE", folder.resolve("log").toString());
        environment.put(
                "RABBITMQ_ENABLED_PLUGINS_FILE", folder.resolve("plugins").toString());
        environment.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "+sbwt none +sbwtdcpu none +sbwtdio none");
        // Left to itself, Erlang starts a port mapper that outlives the server.
        portMapper = new ServerProcess(folder.resolve("epmd.log"), environment, "epmd").awaitPorts(mapperPort);
        process = new ServerProcess(folder.resolve("rabbitmq.log"), environment, PROGRAM.toString())
                .awaitPorts(port, securePort);
    }

    public int port() {
        return port;
    }

    public int securePort() {
        return securePort;
    }

    public Certificates certificates() {
        return certificates;
    }

    @Override
    public void close() {
        process.close();
        portMapper.close();
    }
}
