package io.tracklight.testkit.broker;

import io.tracklight.testkit.net.Certificates;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.activemq.broker.Broker;
import org.apache.activemq.broker.BrokerFilter;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.ConnectionContext;
import org.apache.activemq.broker.SslContext;
import org.apache.activemq.broker.TransportConnector;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ConnectionInfo;

/**
 * ActiveMQ in this process and in memory, with a port for TLS and a plain one that takes messages of up to 1 MiB. It
 * lets in anybody who gives no login.
 */
public final class EmbeddedActiveMq implements Closeable {
    public static final String USER = "fleet";
    public static final String PASSWORD = "pass wörd";

    private final BrokerService broker = new BrokerService();
    private final Certificates certificates;
    private final int port;
    private final int securePort;

    private static final class Logins extends BrokerFilter {
        Logins(Broker next) {
            super(next);
        }

        @Override
        public void addConnection(ConnectionContext context, ConnectionInfo info) throws Exception {
            if (info.getUserName() != null
                    && !(USER.equals(info.getUserName()) && PASSWORD.equals(info.getPassword()))) {
                throw new SecurityException("wrong user or password");
            }
            super.addConnection(context, info);
        }
    }

    public EmbeddedActiveMq(Path folder) throws Exception {
        certificates = new Certificates(folder);
        broker.setBrokerName("test" + UUID.randomUUID());
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setAdvisorySupport(false);
        broker.setUseShutdownHook(false);
        broker.setDataDirectoryFile(folder.toFile());
        broker.setPlugins(new BrokerPlugin[] {Logins::new});
        TransportConnector plain = broker.addConnector("tcp://127.0.0.1:0?wireFormat.maxFrameSize=1048576");
        SslContext tls = new SslContext();
        tls.setSSLContext(certificates.serverContext());
        broker.setSslContext(tls);
        TransportConnector secure = broker.addConnector("ssl://127.0.0.1:0");
        broker.start();
        port = plain.getConnectUri().getPort();
        securePort = secure.getConnectUri().getPort();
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

    /** Removes a queue, and returns how many messages were in it. */
    public long remove(String queue) throws Exception {
        ActiveMQQueue destination = new ActiveMQQueue(queue);
        long messages = broker.getDestination(destination)
                .getDestinationStatistics()
                .getMessages()
                .getCount();
        broker.removeDestination(destination);
        return messages;
    }

    @Override
    public void close() throws IOException {
        try {
            broker.stop();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
