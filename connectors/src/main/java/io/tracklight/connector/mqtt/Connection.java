package io.tracklight.connector.mqtt;

import static java.util.Objects.requireNonNull;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttClientSslConfig;
import com.hivemq.client.mqtt.MqttClientSslConfigBuilder;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import io.reactivex.Flowable;
import io.reactivex.disposables.Disposable;
import io.reactivex.schedulers.Schedulers;
import io.tracklight.connector.broker.Broker;
import io.tracklight.connector.broker.Delivery;
import io.tracklight.connector.broker.Mailbox;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import java.io.Closeable;
import java.io.IOException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javax.net.ssl.ManagerFactoryParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.TrustManagerFactorySpi;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a broker, which is never made again. The library has an API for each version of the protocol, and
 * a subclass adapts each.
 */
abstract sealed class Connection implements Closeable permits Connection3, Connection5 {
    private static final long GOODBYE_MILLIS = 1000;

    /** A message as it arrives. */
    record Incoming(
            String topic,
            byte[] payload,
            MqttQos qos,
            boolean retained,
            PacketHeader header,
            Delivery.Receipt receipt) {}

    final Broker broker;

    private final CompletableFuture<Throwable> ended = new CompletableFuture<>();
    private @Nullable Disposable listening;

    Connection(Broker broker) {
        this.broker = broker;
    }

    /** Does not connect yet. */
    static Connection to(Mqtt mqtt, String clientId) {
        return mqtt.version() == Mqtt.Version.V5
                ? new Connection5(mqtt.broker(), clientId)
                : new Connection3(mqtt.broker(), clientId);
    }

    /**
     * Connects, and returns whether the broker still had the session.
     *
     * @param sessionExpiry zero for a session that ends with the connection
     */
    abstract boolean connect(Duration sessionExpiry) throws IOException;

    /** For a renewal, MQTT 5 asks the broker to leave out the retained messages; 3.1.1 cannot. */
    abstract CompletableFuture<?> subscribe(String filter, boolean renewal);

    abstract CompletableFuture<?> unsubscribe(String filter);

    /** Returns once every message is settled. After a failure, some may be. */
    abstract void publish(List<Outgoing> messages, boolean retain) throws IOException;

    /** Messages that are acknowledged by their receipts alone. */
    abstract Flowable<Incoming> incoming();

    abstract CompletableFuture<Void> disconnect();

    /** A client on a thread of its own, so that one that has to wait holds up no other. */
    final MqttClientBuilder builder(String clientId) {
        long timeout = broker.connectTimeout().toMillis();
        return MqttClient.builder()
                .identifier(clientId)
                .transportConfig()
                .serverHost(broker.address().host())
                .serverPort(broker.address().port())
                .socketConnectTimeout(timeout, TimeUnit.MILLISECONDS)
                .mqttConnectTimeout(timeout, TimeUnit.MILLISECONDS)
                .sslConfig(broker.secure() ? secured(broker.tls(), timeout) : null)
                .applyTransportConfig()
                .executorConfig()
                .nettyExecutor(work -> {
                    Thread thread = new Thread(work, "tracklight-mqtt-" + clientId);
                    thread.setDaemon(true);
                    thread.start();
                })
                .nettyThreads(1)
                // A listener that blocks then stops the reading; behind a queue, the library would drop QoS 0 messages.
                .applicationScheduler(Schedulers.from(Runnable::run))
                .applyExecutorConfig()
                .addConnectedListener(Turns::takeOn)
                .addDisconnectedListener(context -> ended.complete(context.getCause()));
    }

    private static MqttClientSslConfig secured(Tls tls, long timeoutMillis) {
        MqttClientSslConfigBuilder config = MqttClientSslConfig.builder()
                .keyManagerFactory(tls.keyManagers())
                .handshakeTimeout(timeoutMillis, TimeUnit.MILLISECONDS)
                .trustManagerFactory(new TrustManagerFactory(trusting(tls), null, "PKIX") {});
        return (tls.verifies() ? config : config.hostnameVerifier((host, session) -> true)).build();
    }

    private static TrustManagerFactorySpi trusting(Tls tls) {
        return new TrustManagerFactorySpi() {
            @Override
            protected void engineInit(KeyStore unused) {}

            @Override
            protected void engineInit(ManagerFactoryParameters unused) {}

            @Override
            protected TrustManager[] engineGetTrustManagers() {
                return new TrustManager[] {tls.trustManager()};
            }
        };
    }

    /** Call it before connecting, since a lasting session delivers at once. */
    @SuppressWarnings("FutureReturnValueIgnored") // Ending a mailbox cannot fail.
    final void deliverTo(Mailbox mailbox, Function<Incoming, Delivery> reading) {
        ended.thenAccept(cause -> mailbox.end(broker.lost(cause)));
        listening = incoming()
                .subscribe(message -> mailbox.put(reading.apply(message)), cause -> mailbox.end(broker.lost(cause)));
    }

    /** Waits for the broker's answer to a request, and explains a failure. */
    final <T> T answer(CompletableFuture<T> request, Function<Throwable, IOException> explain) throws IOException {
        try {
            // Connecting has up to three steps, each with its own time-out.
            return request.get(4 * broker.connectTimeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw explain.apply(requireNonNull(e.getCause()));
        } catch (TimeoutException e) {
            throw broker.unreachable("it did not answer in time", e);
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
    }

    /** Waits for all results for as long as the connection lasts, which the heartbeat checks. */
    final <T> List<T> all(Flowable<T> results) throws IOException {
        CompletableFuture<List<T>> done = new CompletableFuture<>();
        // The end of the connection ends each result, so nothing is left to dispose of.
        Disposable unused = results.toList().subscribe(done::complete, done::completeExceptionally);
        try {
            return done.get();
        } catch (ExecutionException e) {
            throw lost(e);
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
    }

    final IOException lost(Throwable symptom) {
        return broker.lost(ended.getNow(symptom));
    }

    /** Gives a request up at the end of the connection; the library would keep it, and its thread, for the next. */
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
    final CompletableFuture<?> whileConnected(CompletableFuture<?> request) {
        ended.thenRun(() -> request.cancel(false));
        return request;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Disposing cannot fail.
    public final void close() {
        Disposable listener = listening;
        if (listener != null) {
            // No sooner: the library acknowledges by itself what arrives for no listener.
            ended.thenRun(listener::dispose);
        }
        try {
            disconnect().get(GOODBYE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // It is gone already, or the missing heartbeat will end it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
