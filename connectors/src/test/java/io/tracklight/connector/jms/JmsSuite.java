package io.tracklight.connector.jms;

import static io.tracklight.connector.Running.soon;
import static io.tracklight.connector.Running.warns;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.Running;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the JMS nodes promise with any provider, against that provider's own JMS client. */
@Timeout(180)
@SuppressWarnings("NullAway.Init") // Set before each test.
abstract class JmsSuite {
    final RecordingTask task = new RecordingTask();
    final String queue = "q" + UUID.randomUUID();

    private final Queue<Message> received = new ConcurrentLinkedQueue<>();
    private Connection connection;
    private Session session;

    /** What a test knows of the running broker. */
    record Server(
            String jdniName,
            int port,
            int securePort,
            Certificates certificates,
            String user,
            String password,
            ConnectionFactory clients) {}

    /** Tells of being deserialized. */
    private static final class Telltale implements Serializable {
        private static final long serialVersionUID = 1;
        static final AtomicBoolean WAS_READ = new AtomicBoolean();

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            WAS_READ.set(true);
        }
    }

    abstract Server server();

    @BeforeEach
    final void connect() throws JMSException {
        connection = server().clients().createConnection();
        connection.start();
        session = connection.createSession(true, Session.SESSION_TRANSACTED);
    }

    @AfterEach
    final void disconnect() throws JMSException {
        connection.close();
    }

    final String at(int port) {
        return "'url': '127.0.0.1', 'port': %d, 'queueName': '%s', 'jdniName': '%s'"
                .formatted(port, queue, server().jdniName());
    }

    private void send(List<Message> messages) throws JMSException {
        try (MessageProducer producer = session.createProducer(session.createQueue(queue))) {
            for (Message message : messages) {
                producer.send(message);
            }
            session.commit();
        }
    }

    private void listen() throws JMSException {
        Session own = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        own.createConsumer(own.createQueue(queue)).setMessageListener(received::add);
    }

    private final class JmsPeer extends Proxied implements Upstream, Downstream {
        JmsPeer() throws IOException {
            super(server().port());
        }

        @Override
        public String keys() {
            return at(proxy.port());
        }

        @Override
        public void publish(List<String> lines) throws JMSException {
            List<Message> messages = new ArrayList<>();
            for (String line : lines) {
                messages.add(session.createTextMessage(line));
            }
            send(messages);
        }

        @Override
        public boolean redelivers() {
            return true;
        }

        @Override
        public boolean awaitsAcknowledgements() {
            return true;
        }

        @Override
        public List<String> received() throws JMSException {
            List<String> lines = new ArrayList<>();
            for (Message message : received) {
                lines.add(((TextMessage) message).getText());
            }
            return lines;
        }

        @Override
        public Optional<String> refusedValue() {
            return Optional.of("x".repeat(1 << 20));
        }
    }

    @Nested
    class Receiving extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new JmsReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            return new JmsPeer();
        }
    }

    @Nested
    class Sending extends SenderContract {
        @Override
        protected SenderType type() {
            return new JmsSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws Exception {
            listen();
            return new JmsPeer();
        }
    }

    @Test
    void textAndBytesAreReadAndAnObjectIsADeadLetterThatIsNeverDeserialized() throws Exception {
        TextMessage text = session.createTextMessage("a,北京");
        text.setJMSReplyTo(session.createQueue("replies"));
        text.setBooleanProperty("late", true);
        text.setDoubleProperty("speed", 1.5);
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeBytes("b,上海".getBytes("GBK"));
        send(List.of(text, session.createObjectMessage(new Telltale()), session.createTextMessage(), bytes));

        String keys = at(server().port()) + ", 'reader': {'className': 'CSVFormatter', 'charset': 'GBK'}";
        try (DrivenReceiver receiver = Running.receiver(new JmsReceiver(), keys, task)) {
            soon(() -> assertThat(receiver.lines()).containsExactly("a,北京", "b,上海"));
            assertThat(receiver.rejected())
                    .extracting(RecordingOutput.Rejected::reason)
                    .containsExactly(JmsQueue.NOT_TEXT_OR_BYTES);
        }
        assertThat(Telltale.WAS_READ).isFalse();
    }

    @Test
    void messageIsPersistentAndHasItsEventId() throws Exception {
        listen();
        try (DrivenSender sender = Running.sender(new JmsSender(), at(server().port()), task)) {
            sender.send(List.of("a,1"));
        }

        soon(() -> assertThat(received).hasSize(1));
        assertThat(received.element().getStringProperty("eventId"))
                .isEqualTo(Lines.batch("a,1").eventId(0));
        assertThat(received.element().getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    }

    @Test
    void tlsWithAPassword() throws Exception {
        String keys = "%s, %s, 'userName': '%s', 'password': '%s'"
                .formatted(
                        at(server().securePort()),
                        Running.trusting(server().certificates()),
                        server().user(),
                        server().password());
        try (DrivenSender sender = Running.sender(new JmsSender(), keys, task);
                DrivenReceiver receiver = Running.receiver(new JmsReceiver(), keys, task)) {
            assertThat(task.warnings()).isEmpty();
            sender.send(List.of("a,1"));

            soon(() -> assertThat(receiver.lines()).containsExactly("a,1"));
        }
    }

    @Test
    void unknownCertificateIsRefusedUnlessTheModelChecksNone() throws IOException {
        Running.sender(new JmsSender(), at(server().securePort()) + ", 'tls': {'verify': false}", task)
                .close();
        assertThat(task.warnings()).isEmpty();

        // Now and then ActiveMQ's writing thread is first to fail, and sees only that the connection has closed.
        soon(() -> {
            Running.sender(new JmsSender(), at(server().securePort()) + ", 'tls': {}", task)
                    .close();
            assertThat(task.warnings()).anyMatch(warning -> warning.contains("its certificate is not trusted"));
        });
    }

    @Test
    void wrongPasswordIsNamed() throws IOException {
        Running.sender(new JmsSender(), at(server().port()) + ", 'username': 'fleet', 'password': 'wrong'", task)
                .close();

        warns(task, "cannot connect to 127.0.0.1:", "it refused the login");
    }

    @Test
    void silentBrokerIsNoticed() throws Exception {
        try (TcpProxy proxy = new TcpProxy(server().port());
                DrivenReceiver receiver = Running.receiver(
                        new JmsReceiver(), at(proxy.port()) + ", 'keepAlive': '1s', 'connectTimeout': '2s'", task)) {
            soon(() -> assertThat(task.infos()).isNotEmpty());
            proxy.stall();
            warns(task, "lost the connection to " + proxy.address());
            proxy.restore();
            send(List.of(session.createTextMessage("a,1")));

            soon(() -> assertThat(receiver.lines()).contains("a,1"));
        }
    }

    @Test
    void senderNoticesABrokerThatGoesSilentInTheMiddleOfAWrite() throws Exception {
        List<String> moreThanSocketsHold = Lines.numbered("x".repeat(500_000), 0, 40);
        try (TcpProxy proxy = new TcpProxy(server().port());
                DrivenSender sender = Running.sender(
                        new JmsSender(), at(proxy.port()) + ", 'keepAlive': '1s', 'connectTimeout': '2s'", task)) {
            proxy.stall();
            Future<?> sent = Running.beside(() -> sender.send(moreThanSocketsHold));
            warns(task, "lost the connection to " + proxy.address());
            proxy.restore();
            sent.get();
            listen();
            soon(() -> assertThat(received.size()).isGreaterThanOrEqualTo(moreThanSocketsHold.size()));
        }
    }
}
