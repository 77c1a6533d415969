package io.tracklight.connector.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.data.Bytes;
import io.tracklight.data.Source;
import io.tracklight.format.Problem;
import io.tracklight.net.Trouble;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Receiver;
import io.tracklight.node.TaskContext;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Turns a table's pages into records. Another thread fetches them, one ahead, so a slow server holds up no checkpoint. */
final class TablePoller implements Receiver {
    private static final long WAIT_MILLIS = 20;

    private final Query query;
    private final Bookmark bookmark;
    private final MessageDecoder decoder;
    private final Duration interval;
    private final TaskContext task;
    private final TableScan scan;
    private final ExecutorService fetcher;
    private final Times times = Times.of(null, ZoneOffset.UTC);
    private final long[] number = new long[1];
    private @Nullable Future<Page> fetching;
    private @Nullable Page page;
    private int row;
    private long dueNanos = System.nanoTime();
    private @Nullable Source source;

    /** Where this pass began, and the rows there that earlier passes have read. */
    private @Nullable Object start;

    private long[] known = {};

    TablePoller(Query query, Bookmark bookmark, MessageDecoder decoder, Duration interval, TaskContext task) {
        this.query = query;
        this.bookmark = bookmark;
        this.decoder = decoder;
        this.interval = interval;
        this.task = task;
        scan = new TableScan(query, task);
        fetcher = Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(work, "tracklight-sql-" + task.nodeName());
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        if (page == null && fetching == null) {
            if (System.nanoTime() - dueNanos < 0) {
                return Progress.IDLE;
            }
            beginPass();
        }
        Page current = page != null ? page : awaitPage();
        if (current == null) {
            return Progress.MORE;
        }
        for (; row < current.rows().size() && !intake.isFull(); row++) {
            RowText.Row written = current.text().write(current.rows().get(row));
            if (!written.value().equals(start) || Arrays.binarySearch(known, written.key()) < 0) {
                take(written, intake);
            }
        }
        page = row < current.rows().size() ? current : null;
        if (page != null || !current.isLast()) {
            return Progress.MORE;
        }
        dueNanos = System.nanoTime() + interval.toNanos();
        return task.once() ? Progress.FINISHED : Progress.IDLE;
    }

    private void beginPass() {
        Object from = bookmark.value();
        boolean resuming = bookmark.hasRows();
        start = from;
        known = bookmark.keys();
        fetching = fetcher.submit(() -> scan.first(from, resuming));
    }

    private @Nullable Page awaitPage() throws IOException {
        try {
            Page fetched = requireNonNull(fetching).get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            fetching = fetched.isLast() ? null : fetcher.submit(scan::next);
            row = 0;
            return fetched;
        } catch (TimeoutException notYet) {
            return null;
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        } catch (ExecutionException e) {
            fetching = null;
            if (e.getCause() instanceof SQLException failure) {
                throw query.database().cannot("read `" + query.table() + "`", failure);
            }
            throw e.getCause() instanceof NodeFailure fatal ? fatal : new IllegalStateException(e.getCause());
        }
    }

    private void take(RowText.Row written, Intake intake) {
        bookmark.advance(written);
        if (source == null) {
            source = Source.of(
                    "sql\0" + task.nodeName() + "\0" + bookmark.firstRow(), query.table() + " " + query.rising());
        }
        long place = place(written.value());
        Bytes text = written.text();
        Problem problem = written.problem();
        if (problem == null) {
            decoder.decode(source, place, text.array(), 0, text.size(), intake);
        } else {
            intake.reject(source, place, 0, text.array(), 0, text.size(), problem.reason(), problem.detail());
        }
    }

    /** The rising value itself, so that an event ID does not depend on which other rows there are. */
    private long place(Object value) {
        if (value instanceof Number whole) {
            return whole.longValue();
        }
        byte[] text = value.toString().getBytes(UTF_8);
        if (Numbers.parseLong(text, 0, text.length, number, 0)) {
            return number[0];
        }
        long micros = times.parse(text, 0, text.length);
        return micros == Times.NONE ? 0 : micros;
    }

    @Override
    public Map<String, byte[]> positions() {
        return bookmark.positions();
    }

    @Override
    public Map<String, String> describePositions() {
        return bookmark.describe();
    }

    @Override
    public void close() {
        fetcher.shutdownNow();
        scan.close();
    }
}
