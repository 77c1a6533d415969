package io.tracklight.spouts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.BytesReader;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.ModelChanges;
import io.tracklight.runtime.Outage;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.Worker;
import io.tracklight.runtime.board.Board;
import io.tracklight.runtime.board.Orders;
import io.tracklight.runtime.board.Report;
import io.tracklight.runtime.metrics.Metric;
import io.tracklight.state.checkpoint.Checkpoints;
import io.tracklight.state.checkpoint.Manifest;
import io.tracklight.state.checkpoint.Part;
import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Starts attempts and commits checkpoints. One runs for each topology, on a thread beside the first receiver's first
 * task, so that Storm UI shows the model and nothing else.
 *
 * <p>An attempt starts every task from the newest sound checkpoint. A checkpoint counts once every task has reported
 * its share safe. When any task reports a loss, a new attempt begins.
 */
final class Coordinator implements Closeable {
    /** A failure that needs a person is tried again this rarely. */
    private static final long FAILURE_PAUSE_MILLIS = 30_000;

    private static final long LONGEST_WAIT_MILLIS = 1000;

    private final Task host;
    private final Worker worker;
    private final Board board;
    private final Checkpoints checkpoints;
    private final int tasks;
    private final int receivers;
    private final Thread thread = new Thread(this::run, "tracklight-coordinator");
    private final Backoff backoff = new Backoff();
    private final Changes changes;
    private final Outage outage;

    private Orders orders = Orders.HOLD;
    private long lastAttempt;
    /** The newest checkpoint that is known to be sound, or 0. */
    private long sound;

    private long lastId;
    /** When the oldest work that is in no checkpoint was reported; 0 if there is none. */
    private volatile long unsavedSinceMillis;

    private volatile long committedMillis = System.currentTimeMillis();

    Coordinator(Task host) {
        this.host = host;
        worker = host.worker();
        board = worker.board();
        checkpoints = new Checkpoints(worker.store());
        tasks = countTasks(node -> true);
        receivers = countTasks(node -> node instanceof PlannedNode.Receiving);
        changes = new Changes(worker.plan(), receivers);
        outage = new Outage(worker.plan());
    }

    private int countTasks(Predicate<PlannedNode> nodes) {
        return host.worker().plan().nodes().stream()
                .filter(nodes)
                .mapToInt(node -> host.tasksOf(node.name()).size())
                .sum();
    }

    void start() {
        host.gauge(Metric.CHECKPOINT_AGE_MS, () -> System.currentTimeMillis() - committedMillis);
        host.gauge(Metric.UNSAVED_AGE_MS, () -> {
            long since = unsavedSinceMillis;
            return since == 0 ? 0 : System.currentTimeMillis() - since;
        });
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    begin();
                    oversee();
                } catch (Rewind rewind) {
                    host.warnOfRun("going back to the last checkpoint, because " + rewind.getMessage());
                    hold(rewind.needsPerson ? FAILURE_PAUSE_MILLIS : backoff.nextMillis());
                } catch (Store.InUse e) {
                    host.failRun(
                            0, new NodeFailure("the state in " + worker.store() + " is in use by " + e.getMessage()));
                    hold(FAILURE_PAUSE_MILLIS);
                } catch (IOException e) {
                    warnOfStore(e);
                    hold(backoff.nextMillis());
                } catch (RuntimeException | Error e) {
                    host.failRun(0, e);
                    hold(lastAttempt == 0 ? backoff.nextMillis() : FAILURE_PAUSE_MILLIS);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void hold(long millis) throws InterruptedException {
        try {
            if (orders.attempt() != 0) {
                publish(Orders.HOLD);
            }
        } catch (IOException e) {
            warnOfStore(e);
        }
        Thread.sleep(millis);
    }

    private void begin() throws IOException {
        worker.lockState();
        if (lastAttempt == 0) {
            worker.startOverIfAsked();
            ModelChanges.leftJournals(worker.store(), worker.plan()).forEach(host::warnOfRun);
        }
        Optional<Manifest> saved = checkpoints.newestSound(host::warnOfRun);
        if (saved.isPresent() && lastAttempt == 0) {
            ModelChanges.check(saved.get(), worker.plan(), host::warnOfRun);
            committedMillis = saved.get().committed().toEpochMilli();
            worker.info(
                    null,
                    "resuming from checkpoint " + saved.get().id() + " of "
                            + saved.get().committed().truncatedTo(ChronoUnit.SECONDS) + " in " + worker.store()
                            + " (--fresh starts over)");
        }
        sound = saved.map(Manifest::id).orElse(0L);
        lastId = Math.max(lastId, checkpoints.lastId());
        // The clock keeps attempts rising even if the board was lost along with an earlier coordinator.
        lastAttempt = Math.max(System.currentTimeMillis(), Math.max(lastAttempt, board.clear()) + 1);
        long change = changes.mustComeFirst(saved, worker.store()) ? Orders.FIRST_CHANGE : 0;
        publish(new Orders(lastAttempt, sound, 0, 0, change, false));
    }

    /** Takes checkpoints for as long as the attempt lasts. */
    private void oversee() throws IOException, InterruptedException, Rewind {
        long interval = worker.plan().interval().toNanos();
        long due = System.nanoTime() + interval;
        boolean retry = false;
        while (true) {
            List<Report> reports = reports();
            boolean last = count(reports, Report.Kind.DONE, 0) == receivers;
            boolean needed = last || count(reports, Report.Kind.NEEDS_CHECKPOINT, orders.requested()) > 0;
            boolean wanted = retry || count(reports, Report.Kind.WANTS_CHECKPOINT, orders.requested()) > 0;
            if (unsavedSinceMillis == 0 && wanted) {
                unsavedSinceMillis = System.currentTimeMillis();
            }
            long untilDue = TimeUnit.NANOSECONDS.toMillis(due - System.nanoTime());
            boolean change = changes.isWanted(orders, reports);
            if (change) {
                untilDue = changes.restMillis();
            }
            wanted = change || (wanted && orders.change() != Orders.FIRST_CHANGE);
            if (orders.complete() || !(needed || retry || (wanted && untilDue <= 0))) {
                board.awaitReport(wanted ? Math.max(1, Math.min(untilDue, LONGEST_WAIT_MILLIS)) : LONGEST_WAIT_MILLIS);
                continue;
            }
            long started = System.nanoTime();
            due = started + interval;
            retry = !checkpoint(last, change);
            if (change) {
                changes.madeSince(started);
            }
            if (retry) {
                Thread.sleep(backoff.nextMillis());
            }
        }
    }

    /** Returns false if it could not be saved, which loses nothing. */
    private boolean checkpoint(boolean last, boolean change) throws IOException, InterruptedException, Rewind {
        long id = ++lastId;
        publish(new Orders(
                lastAttempt, orders.restore(), id, orders.committed(), change ? id : orders.change(), false));
        List<Report> reports = reports();
        // No time-out: a destination may be down for hours, and a lost marker shows as a hole.
        while (reports.stream()
                        .filter(report -> isAnswer(report) && report.checkpoint() == id)
                        .count()
                < tasks) {
            board.awaitReport(LONGEST_WAIT_MILLIS);
            reports = reports();
        }
        // Only now, since a destination that is down makes tuples time out too, and no rewind would help it.
        if (count(reports, Report.Kind.UNACKED, id) > 0) {
            checkpoints.discard(id);
            throw new Rewind("a tuple was failed, or not acked within `topology.message.timeout.secs`", false);
        }
        boolean committed = count(reports, Report.Kind.UNSAVED, id) == 0 && commit(id, reports);
        for (Report report : reports) {
            if (isAnswer(report) || (report.checkpoint() < id && isWish(report))) {
                board.remove(lastAttempt, report);
            }
        }
        if (committed) {
            backoff.reset();
            committedMillis = System.currentTimeMillis();
            unsavedSinceMillis = 0;
            publish(new Orders(lastAttempt, orders.restore(), id, id, orders.change(), last));
        } else {
            checkpoints.discard(id);
        }
        return committed;
    }

    private boolean commit(long id, List<Report> reports) throws IOException {
        if (!worker.keepsState()) {
            return true;
        }
        List<Part> parts = new ArrayList<>();
        for (Report report : reports) {
            if (report.kind() == Report.Kind.SAVED) {
                BytesReader content = new BytesReader(board.content(lastAttempt, report));
                if (content.hasMore()) {
                    parts.add(Part.read(content));
                }
            }
        }
        List<String> nodes =
                worker.plan().nodes().stream().map(PlannedNode::name).toList();
        parts.sort(Comparator.<Part>comparingInt(part -> nodes.indexOf(part.node()))
                .thenComparingInt(Part::task));
        try {
            checkpoints.commit(new Manifest(id, Instant.now(), parts));
        } catch (IOException e) {
            warnOfStore(e);
            return false;
        }
        // The one before stays, to fall back on.
        checkpoints.keepOnly(Set.of(sound, id));
        sound = id;
        return true;
    }

    private List<Report> reports() throws IOException, Rewind {
        List<Report> reports = board.reports(lastAttempt);
        for (Report report : reports) {
            if (report.kind() == Report.Kind.LOST || report.kind() == Report.Kind.FAILED) {
                String why = new String(board.content(lastAttempt, report), UTF_8);
                throw new Rewind(why, report.kind() == Report.Kind.FAILED);
            }
        }
        return reports;
    }

    private static boolean isAnswer(Report report) {
        return report.kind() == Report.Kind.SAVED
                || report.kind() == Report.Kind.UNSAVED
                || report.kind() == Report.Kind.UNACKED;
    }

    private static boolean isWish(Report report) {
        return report.kind() == Report.Kind.WANTS_CHANGE
                || report.kind() == Report.Kind.WANTS_CHECKPOINT
                || report.kind() == Report.Kind.NEEDS_CHECKPOINT;
    }

    static long count(List<Report> reports, Report.Kind kind, long checkpoint) {
        return reports.stream()
                .filter(report -> report.kind() == kind && report.checkpoint() == checkpoint)
                .count();
    }

    private void publish(Orders next) throws IOException {
        board.publish(next);
        orders = next;
    }

    private void warnOfStore(IOException cause) {
        if (!Thread.currentThread().isInterrupted()) {
            host.warnOfRun("cannot use the state in " + worker.store() + ", and will keep trying: " + Causes.of(cause));
            outage.failed("cannot use the state in " + worker.store() + ": " + Causes.of(cause), sound)
                    .ifPresent(failure -> host.failRun(0, failure));
        }
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            // It must not write once the state's lock is gone.
            thread.join(2000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Rewind extends Exception {
        final boolean needsPerson;

        Rewind(String why, boolean needsPerson) {
            super(why, null, false, false);
            this.needsPerson = needsPerson;
        }
    }
}
