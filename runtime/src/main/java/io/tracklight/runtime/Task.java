package io.tracklight.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.grouping.Outbox;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Ledger;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Rejects;
import io.tracklight.node.TaskContext;
import io.tracklight.plan.PlanSource;
import io.tracklight.plan.PlannedNode;
import io.tracklight.plan.Secrets;
import io.tracklight.runtime.board.Report;
import io.tracklight.runtime.metrics.Metric;
import io.tracklight.state.History;
import io.tracklight.state.ledger.StoredLedger;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * What every task does, whatever its node: counting, dead letters, warnings, and reports to the coordinator. As a
 * {@link TaskContext} it is safe for any thread; the rest is for the task's executor.
 */
public final class Task implements TaskContext, Rejects {
    private static final long WARNING_FOLD_NANOS = TimeUnit.SECONDS.toNanos(60);
    private static final int MOST_FOLDED_WARNINGS = 64;
    private static final int MOST_UNWRITTEN_BYTES = 1 << 20;

    private final Worker worker;
    private final PlannedNode node;
    private final TopologyContext context;
    private final IErrorReporter stormUi;
    private final Counts counts = new Counts();
    private final Outage outage;
    private final Doorbell doorbell;
    private final Map<String, Long> warned = new ConcurrentHashMap<>();
    private final Bytes unwrittenRejections = new Bytes(0);
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable StoredLedger ledger;

    /** Called on the task's executor thread. */
    public Task(PlanSource source, Map<String, Object> conf, TopologyContext context, IErrorReporter stormUi) {
        this.worker = Worker.attach(source, conf, context);
        this.node = worker.plan().node(context.getThisComponentId());
        this.context = context;
        this.stormUi = stormUi;
        this.outage = new Outage(worker.plan());
        worker.counts(node.name()).add(counts);
        boolean receiver = node instanceof PlannedNode.Receiving;
        boolean severalWorkers = !Set.copyOf(context.getThisWorkerTasks())
                .containsAll(context.getTaskToComponent().keySet());
        doorbell = worker.doorbells().register(id(), receiver, severalWorkers);
        // Storm's own counters count tuples, which are batches.
        gauge(Metric.RECORDS_IN, counts.in::get);
        gauge(Metric.RECORDS_OUT, counts.out::get);
        gauge(Metric.RECORDS_REJECTED, counts.rejected::get);
        gauge(Metric.RECORDS_UNTAKEN, counts.untaken::get);
        gauge(Metric.LAG, () -> counts.lag);
        gauge(Metric.STATE_ENTRIES, () -> counts.stateEntries);
        gauge(Metric.STATE_BYTES, () -> counts.stateBytes);
    }

    /** Registers a figure with Storm's metrics, and for Prometheus. */
    public void gauge(Metric metric, LongSupplier value) {
        context.registerGauge(metric.stormName(), value::getAsLong);
        worker.gauges().add(metric, node.name(), taskIndex(), value);
    }

    public Worker worker() {
        return worker;
    }

    public Doorbell doorbell() {
        return doorbell;
    }

    public PlannedNode node() {
        return node;
    }

    /** Storm's ID for the task. */
    public int id() {
        return context.getThisTaskId();
    }

    public List<Integer> tasksOf(String nodeName) {
        return context.getComponentTasks(nodeName);
    }

    public String nodeOf(int task) {
        return context.getComponentId(task);
    }

    public Outbox newOutbox() {
        return new Outbox(worker.plan(), node, name -> tasksOf(name).size());
    }

    public Counts counts() {
        return counts;
    }

    @Override
    public String nodeName() {
        return node.name();
    }

    @Override
    public int taskIndex() {
        return context.getThisTaskIndex();
    }

    @Override
    public int taskCount() {
        return tasksOf(node.name()).size();
    }

    @Override
    public boolean once() {
        return worker.plan().once();
    }

    @Override
    public long history() throws IOException {
        return History.of(worker.store());
    }

    @Override
    public void info(String message) {
        worker.info(node.name(), message);
    }

    @Override
    public void warn(String message) {
        warn(node.name(), message);
    }

    @Override
    public void retrying(String trouble, String meanwhile) {
        outage.failed(trouble, counts.out.get() + counts.rejected.get())
                .ifPresentOrElse(failure -> fail(0, failure), () -> warn(trouble + "; " + meanwhile));
    }

    /** Warns about the whole run. Storm UI shows it on this task's node. */
    public void warnOfRun(String message) {
        warn(null, message);
    }

    private void warn(@Nullable String about, String message) {
        long now = System.nanoTime();
        warned.values().removeIf(since -> now - since > WARNING_FOLD_NANOS);
        if (!closed.get() && warned.size() < MOST_FOLDED_WARNINGS && warned.putIfAbsent(message, now) == null) {
            worker.warn(about, message);
            RunFailure shown = new RunFailure(worker.plan().secrets().hide(message), null);
            shown.setStackTrace(new StackTraceElement[0]);
            show(shown);
        }
    }

    private void show(RunFailure trouble) {
        try {
            stormUi.reportError(trouble);
        } catch (RuntimeException e) {
            worker.warn(node.name(), "cannot report to Storm UI: " + Causes.of(e));
        }
    }

    @Override
    public void countUntaken(long records) {
        counts.untaken.addAndGet(records);
    }

    @Override
    public synchronized Ledger ledger() throws IOException {
        StoredLedger open = ledger;
        if (open == null) {
            open = new StoredLedger(worker.store(), node.name());
            ledger = open;
        }
        return open;
    }

    /** Records have left the node. */
    public void emitted(Batch batch) {
        counts.out.addAndGet(batch.size());
        worker.listener().emitted(node.name(), batch);
    }

    @Override
    public void reject(Batch batch, int row, String reason, String detail) {
        Secrets secrets = worker.plan().secrets();
        counts.addRejected(secrets.hide(reason));
        String whole = detail.isEmpty() ? reason : reason + ": " + detail;
        DeadLetter letter = DeadLetter.of(node.name(), batch, row, whole, secrets);
        letter.appendTo(unwrittenRejections);
        worker.rejected(letter);
        if (unwrittenRejections.size() > MOST_UNWRITTEN_BYTES) {
            writeRejections();
        }
    }

    /** Call it after each batch. It holds the stream back for as long as the dead letters cannot be written. */
    public void writeRejections() {
        if (unwrittenRejections.size() > 0) {
            DeadLetters deadLetters = worker.deadLetters();
            retry("write the dead letters to " + deadLetters.path(), () -> deadLetters.write(unwrittenRejections));
            unwrittenRejections.resize(0);
        }
    }

    /** Work on files. */
    @FunctionalInterface
    public interface Io {
        void run() throws IOException;
    }

    private void retry(String what, Io work) {
        for (Backoff backoff = new Backoff(); ; pause(backoff.nextMillis())) {
            try {
                work.run();
                return;
            } catch (IOException e) {
                if (e instanceof DeadLetters.Full && once()) {
                    throw new NodeFailure("cannot " + what + ": " + Causes.of(e));
                }
                warn("cannot " + what + ", and will keep trying: " + Causes.of(e));
            }
        }
    }

    /** Sleeps, or throws {@link CancellationException} once Storm is shutting the task down. */
    public void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (closed.get()) {
            throw new CancellationException();
        }
    }

    /** Returns false, and asks for a rewind, if the task cannot take part in that attempt. */
    public boolean join(long attempt) {
        try {
            if (!worker.board().seesCoordinator()) {
                warn("no checkpoint can be taken: " + worker.store()
                        + " is not the same folder on every worker's machine." + " Mount one shared folder there");
            }
            if (worker.board().join(attempt, id())) {
                return true;
            }
            lost(attempt, "it has been restarted");
        } catch (IOException e) {
            lost(attempt, "it cannot write to " + worker.store() + ": " + Causes.of(e));
        }
        return false;
    }

    /** Tells the coordinator, after all that this worker has been asked to tell it before. */
    public void report(long attempt, Report.Kind kind, long checkpoint, byte[] content) {
        Report report = new Report(kind, checkpoint, id());
        inBackground(
                kind == Report.Kind.FAILED ? 0 : attempt,
                () -> retry("write to " + worker.store(), () -> worker.board().post(attempt, report, content)));
    }

    void inBackground(long attempt, Runnable work) {
        worker.inBackground(() -> {
            try {
                work.run();
            } catch (CancellationException shutDown) {
                // The coordinator learns of it from the task that takes this one's place.
            } catch (RuntimeException | Error e) {
                // Or the coordinator would wait for ever for the report.
                fail(attempt, e);
            }
        });
    }

    /** Asks for a rewind. */
    public void lost(long attempt, String why) {
        String reason = "`" + node.name() + "` needs it: " + why;
        report(
                attempt,
                Report.Kind.LOST,
                0,
                worker.plan().secrets().hide(reason).getBytes(UTF_8));
    }

    /** Stops the run for what has escaped the node. Storm must never see it, or it ends the whole process. */
    public void fail(long attempt, Throwable cause) {
        fail(node.name(), attempt, cause);
    }

    /** As {@link #fail}, where no node is to blame. */
    public void failRun(long attempt, Throwable cause) {
        fail(null, attempt, cause);
    }

    private void fail(@Nullable String blamed, long attempt, Throwable cause) {
        if (cause.getCause() instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        if (closed.get()
                || cause instanceof CancellationException
                || Thread.currentThread().isInterrupted()) {
            return; // Storm is shutting the task down.
        }
        RunFailure failure = RunFailure.of(blamed, cause, worker.plan().secrets());
        if (!worker.fail(blamed, failure)) {
            show(failure);
            if (attempt > 0) {
                report(
                        attempt,
                        Report.Kind.FAILED,
                        0,
                        String.valueOf(failure.getMessage()).getBytes(UTF_8));
            }
        }
    }

    /** Closes what the task held, and lets go of the worker. May come from another thread. */
    public void close(Closeable held) {
        if (closed.compareAndSet(false, true)) {
            try (Closeable last = ledger) {
                held.close();
            } catch (IOException | RuntimeException e) {
                worker.warn(node.name(), "cannot close: " + Causes.of(e));
            }
            worker.release();
        }
    }
}
