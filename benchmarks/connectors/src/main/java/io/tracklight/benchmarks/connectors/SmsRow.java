package io.tracklight.benchmarks.connectors;

import io.tracklight.connector.http.PromptSockets;
import io.tracklight.testkit.net.WebServer;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import okhttp3.FormBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Text messages to a local stand-in for the gateway. The loop too connects for each, and has it on record before the next. */
final class SmsRow extends Row {
    SmsRow() {
        super("sms-out", "SMSSender", 3000);
    }

    @Override
    boolean hasJavaPeer() {
        return true;
    }

    @Override
    Stage stage(Positions positions, Path folder) throws IOException {
        AtomicLong requests = new AtomicLong();
        WebServer gateway = new WebServer(exchange -> {
            requests.addAndGet(WebServer.body(exchange).contains("smsText=") ? 1 : 0);
            WebServer.answer(exchange, 200, "1");
        });
        return new Stage(gateway.url(), () -> {
            try (gateway) {
                positions.requireArrived(requests.get());
            }
        });
    }

    @Override
    String keys(String url) {
        return "'url': '" + url
                + "', 'user': 'fleet', 'apiKey': 'secret', 'phoneNumbers': ['123'], 'sendLimit': 1000000";
    }

    @Override
    long bareLoop(String url, Positions positions) throws IOException {
        OkHttpClient client =
                new OkHttpClient.Builder().socketFactory(new PromptSockets()).build();
        Request.Builder request = new Request.Builder().url(url).header("Connection", "close");
        long sent = 0;
        try (FileOutputStream log = new FileOutputStream("sent")) {
            for (int record = 0; record < positions.count(); record++) {
                FormBody form = new FormBody.Builder()
                        .add("Uid", "fleet")
                        .add("Key", "secret")
                        .add("smsMob", "123")
                        .add("smsText", positions.line(record))
                        .build();
                try (Response response =
                        client.newCall(request.post(form).build()).execute()) {
                    sent += Integer.parseInt(response.body().string());
                }
                log.write(positions.message(record));
                log.getFD().sync();
            }
        }
        return sent;
    }
}
