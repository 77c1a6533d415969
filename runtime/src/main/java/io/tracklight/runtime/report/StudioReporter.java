package io.tracklight.runtime.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.node.StudioLink;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts a {@link RunReport} each second, from a thread of its own. A studio that is away never troubles the run. */
public final class StudioReporter implements AutoCloseable {
    private static final int PERIOD_MILLIS = 1000;
    private static final int TIMEOUT_MILLIS = 2000;
    private static final int MOST_MESSAGES = 100;
    private static final int MOST_LETTERS_OF_A_NODE = 25;
    private static final int LONGEST_TEXT = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(StudioReporter.class);

    private final StudioLink studio;
    private final Subject subject;
    private final String worker = UUID.randomUUID().toString();
    private final Deque<RunReport.Message> messages = new ArrayDeque<>();
    private final Map<String, Deque<RunReport.Letter>> letters = new HashMap<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Thread thread = new Thread(this::report, "tracklight-studio-reports");

    /** The worker that is reported on. */
    public record Subject(String topology, boolean cluster, Path deadLetters, Supplier<List<RunReport.Node>> nodes) {}

    private StudioReporter(StudioLink studio, Subject subject) {
        this.studio = studio;
        this.subject = subject;
    }

    public static StudioReporter start(StudioLink studio, Subject subject) {
        StudioReporter reporter = new StudioReporter(studio, subject);
        reporter.thread.setDaemon(true);
        reporter.thread.start();
        return reporter;
    }

    public synchronized void said(@Nullable String node, String level, String text) {
        keep(messages, MOST_MESSAGES, new RunReport.Message(System.currentTimeMillis(), node, level, cut(text)));
    }

    public synchronized void rejected(String node, String place, String reason, String text) {
        keep(
                letters.computeIfAbsent(node, first -> new ArrayDeque<>()),
                MOST_LETTERS_OF_A_NODE,
                new RunReport.Letter(System.currentTimeMillis(), node, cut(place), cut(reason), cut(text)));
    }

    private static <T> void keep(Deque<T> latest, int most, T next) {
        if (latest.size() == most) {
            latest.removeFirst();
        }
        latest.addLast(next);
    }

    private static String cut(String text) {
        return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "…";
    }

    private synchronized RunReport now(boolean last) {
        return new RunReport(
                subject.topology,
                worker,
                subject.cluster,
                last,
                System.currentTimeMillis(),
                subject.deadLetters.toString(),
                subject.nodes.get(),
                List.copyOf(messages),
                letters.values().stream().flatMap(Deque::stream).toList());
    }

    private void report() {
        ObjectMapper json = new ObjectMapper();
        try {
            do {
                post(json, false);
            } while (!stopped.await(PERIOD_MILLIS, TimeUnit.MILLISECONDS));
            post(json, true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void post(ObjectMapper json, boolean last) {
        try {
            HttpURLConnection request =
                    (HttpURLConnection) studio.resolve("api/reports").toURL().openConnection(Proxy.NO_PROXY);
            request.setConnectTimeout(TIMEOUT_MILLIS);
            request.setReadTimeout(TIMEOUT_MILLIS);
            request.setInstanceFollowRedirects(false);
            request.setDoOutput(true);
            request.setRequestProperty("Content-Type", "application/json");
            json.writeValue(request.getOutputStream(), now(last));
            if (request.getResponseCode() != HttpURLConnection.HTTP_NO_CONTENT) {
                LOG.info("the studio at {} answers a report with {}", studio, request.getResponseCode());
                request.disconnect();
            }
        } catch (IOException e) {
            // Its message may quote the URL, and so the token.
            LOG.debug(
                    "the studio at {} took no report: {}", studio, e.getClass().getSimpleName());
        }
    }

    /** Sends the last report. */
    @Override
    public void close() {
        stopped.countDown();
        try {
            thread.join(2 * TIMEOUT_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
