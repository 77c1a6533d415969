package io.tracklight.testkit.broker;

import io.tracklight.testkit.ServerProcess;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Debian's Mosquitto, with a plain port and one that wants TLS and a client certificate. It lets in anybody who gives
 * no login, queues millions of messages, counts them each second, and lets nobody publish under {@code forbidden/}.
 */
public final class Mosquitto implements Closeable {
    public static final String USER = "fleet";
    public static final String PASSWORD = "pass wörd";
    public static final int LARGEST_PACKET = 1 << 20;

    private static final Path PROGRAM = Path.of("/usr/sbin/mosquitto");

    private final int port = TcpProxy.freePort();
    private final int securePort = TcpProxy.freePort();
    private final Certificates certificates;
    private final ServerProcess process;

    public static boolean isInstalled() {
        return Files.isExecutable(PROGRAM);
    }

    public Mosquitto(Path folder) throws IOException, InterruptedException {
        certificates = new Certificates(folder);
        Path passwords = Files.writeString(folder.resolve("passwords"), USER + ":" + PASSWORD + "\n");
        new ProcessBuilder("mosquitto_passwd", "-U", passwords.toString())
                .start()
                .waitFor();
        Files.writeString(
                folder.resolve("rights"), "pattern readwrite #\npattern read $SYS/#\npattern deny forbidden/#\n");
        Files.writeString(folder.resolve("mosquitto.conf"), """
                user %s
                allow_anonymous true
                password_file passwords
                acl_file rights
                max_queued_messages 10000000
                max_packet_size %d
                set_tcp_nodelay true
                sys_interval 1
                listener %d 127.0.0.1
                listener %d 127.0.0.1
                require_certificate true
                cafile %s
                certfile %s
                keyfile %s
                """.formatted(
                        System.getProperty("user.name"),
                        LARGEST_PACKET,
                        port,
                        securePort,
                        certificates.caFile(),
                        certificates.serverCertFile(),
                        certificates.serverKeyFile()));
        process = new ServerProcess(
                        folder.resolve("mosquitto.log"), Map.of(), PROGRAM.toString(), "-c", "mosquitto.conf")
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
    }
}
