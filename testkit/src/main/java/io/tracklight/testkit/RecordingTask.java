package io.tracklight.testkit;

import io.tracklight.dryrun.MemoryLedger;
import io.tracklight.node.Ledger;
import io.tracklight.node.TaskContext;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** A task's context that keeps what the node tells the user. */
public final class RecordingTask implements TaskContext {
    private final int taskIndex;
    private final int taskCount;
    private final boolean once;
    private final List<String> infos = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicLong untaken = new AtomicLong();
    private final Ledger ledger = new MemoryLedger();
    private volatile long history;

    /** The only task of a run that goes on. */
    public RecordingTask() {
        this(0, 1, false);
    }

    public RecordingTask(int taskIndex, int taskCount, boolean once) {
        this.taskIndex = taskIndex;
        this.taskCount = taskCount;
        this.once = once;
    }

    /** The only task of a {@code --once} run. */
    public static RecordingTask runningOnce() {
        return new RecordingTask(0, 1, true);
    }

    /** Makes it a task of a run whose state has that {@link #history}. */
    public RecordingTask withHistory(long number) {
        history = number;
        return this;
    }

    @Override
    public long history() {
        return history;
    }

    @Override
    public String nodeName() {
        return "node";
    }

    @Override
    public int taskIndex() {
        return taskIndex;
    }

    @Override
    public int taskCount() {
        return taskCount;
    }

    @Override
    public boolean once() {
        return once;
    }

    @Override
    public void info(String message) {
        infos.add(message);
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    @Override
    public void countUntaken(long records) {
        untaken.addAndGet(records);
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    public List<String> infos() {
        return List.copyOf(infos);
    }

    /** The port in a listening node's latest start-up line. */
    public int port() {
        String line = infos.stream()
                .filter(info -> info.startsWith("listening on "))
                .reduce((earlier, later) -> later)
                .orElseThrow();
        return Integer.parseInt(line.substring(line.lastIndexOf(':') + 1));
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public long untaken() {
        return untaken.get();
    }
}
