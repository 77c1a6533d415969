package io.tracklight.connector.jms;

import static io.tracklight.connector.Running.soon;
import static io.tracklight.connector.Running.warns;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.jms.admin.RMQConnectionFactory;
import io.tracklight.connector.Running;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.broker.RabbitMq;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init") // Set before the tests.
class RabbitMqIT extends JmsSuite {
    private static RabbitMq broker;
    private static Connection amqp;

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        Prerequisite.require("RabbitMQ", RabbitMq.isInstalled());
        broker = new RabbitMq(folder);
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(broker.port());
        amqp = factory.newConnection();
    }

    @AfterAll
    static void stopBroker() throws IOException {
        try (RabbitMq last = broker;
                Connection first = amqp) {
            // Both are null where RabbitMQ is not installed.
        }
    }

    @Override
    Server server() {
        RMQConnectionFactory clients = new RMQConnectionFactory();
        clients.setHost("127.0.0.1");
        clients.setPort(broker.port());
        return new Server(
                "com.rabbitmq.jms.admin.RMQObjectFactory",
                broker.port(),
                broker.securePort(),
                broker.certificates(),
                "guest",
                "guest",
                clients);
    }

    @Test
    void plainAmqpMessagesPassThroughAQueueThatHasArgumentsOfItsOwn() throws Exception {
        Channel channel = amqp.createChannel();
        channel.queueDeclare(queue, true, false, false, Map.of("x-message-ttl", 600_000));
        try (DrivenSender sender = Running.sender(new JmsSender(), at(broker.port()) + ", 'amqp': true", task)) {
            sender.send(List.of("a,1", "b,2"));
        }
        GetResponse first = channel.basicGet(queue, true);
        assertThat(first.getBody()).asString(UTF_8).isEqualTo("a,1");
        assertThat(first.getProps().getMessageId())
                .isEqualTo(Lines.batch("a,1", "b,2").eventId(0));

        try (DrivenReceiver receiver = Running.receiver(new JmsReceiver(), at(broker.port()), task)) {
            soon(() -> assertThat(receiver.lines()).containsExactly("b,2"));
        }
    }

    @Test
    void queueThatIsDeletedIsMadeAgainAndLosesNoLaterRecord() throws Exception {
        try (DrivenSender sender = Running.sender(new JmsSender(), at(broker.port()), task);
                DrivenReceiver receiver = Running.receiver(new JmsReceiver(), at(broker.port()), task)) {
            soon(() -> assertThat(task.infos()).isNotEmpty());
            amqp.createChannel().queueDelete(queue);
            sender.send(List.of("a,1"));

            soon(() -> assertThat(receiver.lines()).containsExactly("a,1"));
        }
    }

    @Test
    void plainMessageThatComesAgainCountsOnceIfItHasAnId() throws Exception {
        Channel channel = amqp.createChannel();
        channel.queueDeclare(queue, true, false, false, Map.of());
        AMQP.BasicProperties named =
                new AMQP.BasicProperties.Builder().messageId("7").build();
        try (TcpProxy proxy = new TcpProxy(broker.port());
                DrivenReceiver receiver = Running.receiver(new JmsReceiver(), at(proxy.port()), task)) {
            soon(() -> assertThat(task.infos()).isNotEmpty());
            proxy.deafenServer();
            channel.basicPublish("", queue, named, "a,1".getBytes(UTF_8));
            channel.basicPublish("", queue, null, "b,2".getBytes(UTF_8));
            soon(() -> assertThat(receiver.lines()).hasSize(2));
            proxy.cut();
            proxy.restore();

            soon(() -> assertThat(receiver.lines()).containsExactly("a,1", "b,2", "b,2"));
        }
    }

    @Test
    void unknownVirtualHostIsNamed() throws IOException {
        Running.sender(new JmsSender(), at(broker.port()) + ", 'virtualHost': 'harbour'", task)
                .close();

        warns(task, "vhost harbour not found");
    }
}
