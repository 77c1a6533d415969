package io.tracklight.connector.jms;

import io.tracklight.testkit.broker.EmbeddedActiveMq;
import java.nio.file.Path;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init") // Set before the tests.
class ActiveMqIT extends JmsSuite {
    @AutoClose
    private static EmbeddedActiveMq broker;

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        broker = new EmbeddedActiveMq(folder);
    }

    @Override
    Server server() {
        return new Server(
                "org.apache.activemq.jndi.ActiveMQInitialContextFactory",
                broker.port(),
                broker.securePort(),
                broker.certificates(),
                EmbeddedActiveMq.USER,
                EmbeddedActiveMq.PASSWORD,
                new ActiveMQConnectionFactory("tcp://127.0.0.1:" + broker.port()));
    }
}
