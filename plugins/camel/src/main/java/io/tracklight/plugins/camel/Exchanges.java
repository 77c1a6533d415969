package io.tracklight.plugins.camel;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.tracklight.node.Inlet;
import io.tracklight.plugins.camel.CamelReceiver.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/** Writes the body of each exchange to the journal. Safe for a component's several threads. */
final class Exchanges implements Processor {
    /** A longer body, such as a large file, is passed on bit by bit. */
    private static final int MOST_MESSAGE_BYTES = 4 << 20;

    private static final int CHUNK_BYTES = 64 << 10;

    private static final class Json {
        static final ObjectMapper WRITER = new ObjectMapper().disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
    }

    private final String peer;
    private final Source source;
    private final Inlet inlet;
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile long activeNanos = System.nanoTime();

    Exchanges(Source source, Inlet inlet) {
        this.peer = source.name();
        this.source = source;
        this.inlet = inlet;
    }

    @Override
    public void process(Exchange exchange) throws IOException, InvalidPayloadException {
        Message message = exchange.getMessage();
        if (message.getBody() == null) {
            return;
        }
        underWay.incrementAndGet();
        try (InputStream body = open(message)) {
            String file = message.getHeader(Exchange.FILE_NAME, String.class);
            journal(file == null ? peer : peer + "/" + file, body);
            if (source.acknowledge()) {
                inlet.sync();
            }
        } finally {
            noteActivity();
            underWay.decrementAndGet();
        }
    }

    private static InputStream open(Message message) throws IOException, InvalidPayloadException {
        Object body = message.getBody();
        return body instanceof Map || body instanceof Collection
                ? new ByteArrayInputStream(Json.WRITER.writeValueAsBytes(body))
                : message.getMandatoryBody(InputStream.class);
    }

    private void journal(String origin, InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MOST_MESSAGE_BYTES);
        if (bytes.length < MOST_MESSAGE_BYTES) {
            inlet.message(origin, bytes, 0, bytes.length);
            return;
        }
        Inlet.Connection connection = inlet.connect(origin);
        boolean whole = false;
        try {
            for (int count = bytes.length; count >= 0; count = body.read(bytes, 0, CHUNK_BYTES)) {
                connection.write(bytes, 0, count);
            }
            whole = true;
        } finally {
            connection.end(whole);
        }
    }

    void noteActivity() {
        activeNanos = System.nanoTime();
    }

    /** Whether a {@code --once} run has waited long enough for more. */
    boolean isQuiet() {
        return underWay.get() == 0
                && System.nanoTime() - activeNanos > source.quiet().toNanos();
    }
}
