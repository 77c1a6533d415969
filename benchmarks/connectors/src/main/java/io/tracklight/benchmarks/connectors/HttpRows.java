package io.tracklight.benchmarks.connectors;

import io.tracklight.connector.http.PromptSockets;
import io.tracklight.testkit.net.WebServer;
import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

/** The HTTP nodes, beside OkHttp and Jetty. */
final class HttpRows {
    private HttpRows() {}

    private static long post(String url, int records, int perRequest) throws IOException {
        OkHttpClient client =
                new OkHttpClient.Builder().socketFactory(new PromptSockets()).build();
        Request request = new Request.Builder()
                .url(url)
                .post(RequestBody.create(Positions.body(perRequest)))
                .build();
        for (int sent = 0; sent < records; ) {
            try (Response response = client.newCall(request).execute()) {
                sent += response.isSuccessful() ? perRequest : 0;
            }
        }
        return records;
    }

    /** One large document, since a {@code --once} run polls once. */
    static final class Polling extends Row {
        Polling() {
            super("http-poll", "HttpReceiver", 10_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            WebServer server = new WebServer(exchange -> {
                try (exchange) {
                    exchange.sendResponseHeaders(200, positions.bytes());
                    positions.writeTo(exchange.getResponseBody());
                }
            });
            return new Stage(server.url(), server);
        }

        @Override
        String keys(String url) {
            return "'url': '" + url + "', 'maxBodySize': '1GB'";
        }

        @Override
        long bareLoop(String url, Positions positions) throws IOException {
            try (Response response = new OkHttpClient()
                    .newCall(new Request.Builder().url(url).build())
                    .execute()) {
                return Positions.countLines(
                        new ByteArrayInputStream(response.body().bytes()));
            }
        }
    }

    /** Four clients post 50 records at a time. The loop too has each body on disk before it answers. */
    static final class Pushed extends Row {
        private static final int CLIENTS = 4;
        private static final int PER_REQUEST = 50;

        Pushed() {
            super("http-push", "HttpPushReceiver", 3_000_000);
        }

        @Override
        boolean hasJavaPeer() {
            return true;
        }

        @Override
        Stage stage(Positions positions, Path folder) {
            return new Stage("0");
        }

        @Override
        String keys(String port) {
            return "'port': " + port;
        }

        @Override
        void feed(int port, Positions positions) {
            IntStream.range(0, CLIENTS)
                    .mapToObj(client -> new Beside(
                            () -> post("http://127.0.0.1:" + port, positions.count() / CLIENTS, PER_REQUEST)))
                    .toList()
                    .forEach(Beside::moved);
        }

        @Override
        long bareLoop(String port, Positions positions) throws Exception {
            CountDownLatch requests = new CountDownLatch(positions.count() / PER_REQUEST);
            Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            try (FileOutputStream log = new FileOutputStream("bodies")) {
                server.setHandler(new Handler.Abstract() {
                    @Override
                    public boolean handle(
                            org.eclipse.jetty.server.Request request,
                            org.eclipse.jetty.server.Response response,
                            Callback done)
                            throws IOException {
                        log.write(org.eclipse.jetty.server.Request.asInputStream(request)
                                .readAllBytes());
                        log.getChannel().force(false);
                        response.write(true, null, Callback.from(done, requests::countDown));
                        return true;
                    }
                });
                server.start();
                announce(((ServerConnector) server.getConnectors()[0]).getLocalPort());
                requests.await();
            }
            return positions.count();
        }
    }

    static final class Posting extends Row {
        private final int perRequest;

        Posting(String name, int perRequest, int records) {
            super(name, "HttpSender", records);
            this.perRequest = perRequest;
        }

        @Override
        boolean hasJavaPeer() {
            return true;
        }

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            AtomicLong arrived = new AtomicLong();
            WebServer server = new WebServer(exchange -> {
                arrived.addAndGet(WebServer.body(exchange).lines().count());
                WebServer.answer(exchange, 204, "");
            });
            return new Stage(server.url(), () -> {
                server.close();
                positions.requireArrived(arrived.get());
            });
        }

        @Override
        String keys(String url) {
            return "'url': '" + url + "', 'recordsPerRequest': " + perRequest;
        }

        @Override
        long bareLoop(String url, Positions positions) throws IOException {
            return post(url, positions.count(), perRequest);
        }
    }
}
