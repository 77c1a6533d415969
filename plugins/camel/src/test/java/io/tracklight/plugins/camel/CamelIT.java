package io.tracklight.plugins.camel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tracklight.node.Feed;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingInlet;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import io.tracklight.testkit.net.TcpProxy;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CamelIT {
    private static final String QUICKLY = "delete=true&initialDelay=0&delay=600&sortBy=file:name";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path inbox;

    private static Planned<ReceiverPlan> planned(String keys) {
        return Lines.receiver(Planning.here().withInterval(Duration.ofMillis(20)), new CamelReceiver(), keys);
    }

    private String fileKeys() {
        return "'uri': 'file:" + inbox + "?" + QUICKLY + "'";
    }

    @Test
    void aMissingComponentIsNamedWithTheCure() {
        assertThat(planned("'uri': 'netty:tcp://127.0.0.1:5899'").error())
                .satisfies(error -> assertThat(error.message()).isEqualTo("the Camel component `netty` is not loaded"))
                .satisfies(error -> assertThat(error.hint()).contains("camel-netty, version 4.", "--plugin FOLDER"));
        assertThat(planned("'uri': 'inbox'").error().message()).isEqualTo("`uri` names no Camel component");
    }

    @Test
    void anUnknownOptionStopsTheRun() {
        for (String keys : List.of(
                "'uri': 'file:" + inbox + "?deleet=true'", fileKeys() + ", 'componentOptions': {'deleet': 'true'}")) {
            assertThatThrownBy(() -> DrivenReceiver.of(planned(keys).plan(), new RecordingTask())
                            .start())
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageContaining("deleet");
        }
    }

    @Test
    void aComponentsFailureIsPutInPlainWords() {
        assertThat(Route.oneLine(new GenericFileOperationFailedException(0, null, "Server refused connection")))
                .isEqualTo("File operation failed: Server refused connection. Code: 0");
        assertThat(Route.oneLine(new IOException("no answer;\ncause: " + new SocketException("Connection reset"))))
                .isEqualTo("no answer; cause: Connection reset");
        assertThat(Route.oneLine(new EOFException())).isEqualTo("the connection was closed");
    }

    @Test
    void aFileIsDeletedOnlyOnceItIsInTheJournal() throws IOException {
        Path file = Files.writeString(inbox.resolve("a.csv"), "a,1\n");
        RecordingInlet inlet = new RecordingInlet();
        inlet.setFull(true);
        RecordingTask task = new RecordingTask();
        try (Feed feed =
                ((ReceiverPlan.Journalled) planned(fileKeys()).plan()).factory().start(task, inlet)) {
            await().atMost(PATIENCE).during(Duration.ofMillis(500)).until(() -> !task.infos()
                    .isEmpty());
            assertThat(file).exists();

            inlet.setFull(false);
            await().atMost(PATIENCE).until(() -> !Files.exists(file));
            assertThat(inlet.messages()).containsExactly("a,1\n");
            assertThat(inlet.syncs()).isEqualTo(1);
        }
    }

    @Test
    void aOnceRunEndsWhenNothingMoreComes() throws IOException {
        Files.writeString(inbox.resolve("a.csv"), "a,1\nb,2");
        try (DrivenReceiver receiver = DrivenReceiver.of(planned(fileKeys()).plan(), RecordingTask.runningOnce())
                .start()) {
            await().atMost(PATIENCE).until(receiver::isFinished);
            assertThat(receiver.lines()).containsExactly("a,1", "b,2");
        }
    }

    @Test
    void aMapGoesAsJsonAndNoBodyAsNothing() throws Exception {
        RecordingInlet inlet = new RecordingInlet();
        Exchanges exchanges =
                new Exchanges(new CamelReceiver.Source("sql:rows", "sql", Map.of(), false, Duration.ZERO), inlet);
        try (DefaultCamelContext camel = new DefaultCamelContext()) {
            Exchange exchange = new DefaultExchange(camel);
            exchanges.process(exchange);
            exchange.getMessage().setBody(Map.of("id", 7));
            exchanges.process(exchange);
        }
        assertThat(inlet.messages()).containsExactly("{\"id\":7}");
        assertThat(inlet.syncs()).isZero();
    }

    /** A component that the plug-in does not hold, against a real server. */
    @Nested
    class OverFtp extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new CamelReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException, FtpException {
            int port = TcpProxy.freePort();
            FtpServer server = serve(folder, port);
            TcpProxy link = new TcpProxy(port);
            return new Upstream() {
                private int files = 1000;

                @Override
                public String keys() {
                    return "'uri': 'ftp://gps@" + link.address() + "/?password=secret&binary=true&passiveMode=true"
                            + "&streamDownload=true&stepwise=false&reconnectDelay=20&throwExceptionOnConnectFailed=true&"
                            + QUICKLY + "'";
                }

                @Override
                public Optional<Link> link() {
                    return Optional.of(link);
                }

                @Override
                public void publish(List<String> lines) throws IOException {
                    Path draft = Files.writeString(inbox.resolve("draft"), Lines.text(lines));
                    Files.move(draft, folder.resolve(++files + ".csv"));
                }

                @Override
                public boolean redelivers() {
                    return true;
                }

                @Override
                public void close() {
                    server.stop();
                }
            };
        }

        private static FtpServer serve(Path folder, int port) throws FtpException {
            ListenerFactory listener = new ListenerFactory();
            listener.setServerAddress("127.0.0.1");
            listener.setPort(port);
            BaseUser user = new BaseUser();
            user.setName("gps");
            user.setPassword("secret");
            user.setHomeDirectory(folder.toString());
            user.setAuthorities(List.of(new WritePermission()));
            FtpServerFactory factory = new FtpServerFactory();
            factory.addListener("default", listener.createListener());
            factory.getUserManager().save(user);
            FtpServer server = factory.createServer();
            server.start();
            return server;
        }
    }
}
