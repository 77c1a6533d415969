package io.tracklight.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.StudioLink;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.board.Board;
import io.tracklight.runtime.metrics.Gauges;
import io.tracklight.runtime.metrics.MetricsEndpoint;
import io.tracklight.runtime.report.RunReport;
import io.tracklight.runtime.report.StudioReporter;
import io.tracklight.state.StateFolder;
import io.tracklight.state.store.MemoryStore;
import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** One run's share of this JVM. It lasts while any task, or a {@link LocalRun}, holds it. */
public final class Worker {
    /** In Storm's config for a run that a {@link LocalRun} has opened. */
    static final String LOCAL_RUN = "tracklight.run";

    /** True in Storm's config for a topology that was submitted to start over. */
    public static final String FRESH = "tracklight.fresh";

    private static final Map<String, Worker> RUNNING = new ConcurrentHashMap<>();

    private final String run;
    private final Plan plan;
    private final boolean local;
    private final RunListener listener;
    private final Store store;
    private final Board board;
    private final DeadLetters deadLetters;
    private final Gauges gauges;
    private final Optional<StudioReporter> studio;
    private final Doorbells doorbells = new Doorbells();
    private final Map<String, List<Counts>> counts = new ConcurrentHashMap<>();
    private final Set<Integer> completedTasks = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    /** Syncs and reports, so that the stream does not wait for the disk. */
    private final ExecutorService background = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "tracklight-reports");
        thread.setDaemon(true);
        return thread;
    });

    private volatile boolean stopping;
    private volatile boolean fresh;
    private @Nullable Closeable lock;
    private volatile @Nullable MetricsEndpoint endpoint;
    private int holders;

    private Worker(String run, Plan plan, boolean local, RunListener listener, Path deadLetterFile) {
        this.run = run;
        this.plan = plan;
        this.local = local;
        this.listener = listener;
        store = plan.stateLocation() == null ? new MemoryStore() : StateFolder.open(plan.stateLocation());
        board = new Board(local ? new MemoryStore() : store, run, !local, doorbells::ringSpouts);
        deadLetters = new DeadLetters(deadLetterFile, plan.diskLimits().deadLetters());
        gauges = new Gauges(plan.name());
        StudioReporter.Subject subject = new StudioReporter.Subject(plan.name(), !local, deadLetterFile, this::figures);
        studio = StudioLink.ofProcess().map(link -> StudioReporter.start(link, subject));
    }

    private List<RunReport.Node> figures() {
        return plan.nodes().stream()
                .map(node -> {
                    NodeCounts done = NodeCounts.of(counts(node.name()));
                    return new RunReport.Node(
                            node.name(),
                            node.spec().name(),
                            node.spec().iServerPackage(),
                            node.inputs(),
                            done.in(),
                            done.out(),
                            done.rejected(),
                            done.untaken());
                })
                .toList();
    }

    static Worker openLocal(Plan plan, RunListener listener) {
        String run = ProcessHandle.current().pid() + "-" + System.nanoTime();
        return hold(run, () -> new Worker(run, plan, true, listener, plan.deadLetters()));
    }

    /** The worker that a task belongs to, made for the first task of a cluster's worker. */
    static Worker attach(PlanSource source, Map<String, Object> conf, TopologyContext context) {
        String run = runId(conf);
        return hold(run, () -> {
            Plan plan = source.plan();
            // Named after the first task, which no other worker has.
            Path file = plan.deadLetters();
            String name = String.valueOf(file.getFileName())
                    .replaceFirst("(\\.jsonl)?$", ".worker-" + firstTask(context) + "$1");
            Worker worker = new Worker(run, plan, false, new LogListener(), file.resolveSibling(name));
            worker.fresh = Boolean.TRUE.equals(conf.get(FRESH));
            try {
                worker.offerMetrics(slot(conf, context));
            } catch (NodeFailure e) {
                worker.warn(null, Causes.of(e));
            }
            return worker;
        });
    }

    /** The worker's place among its supervisor's ports, which no other on that machine has, whatever it runs. */
    private static int slot(Map<String, Object> conf, TopologyContext context) {
        List<?> ports = conf.get("supervisor.slots.ports") instanceof List<?> listed ? listed : List.of();
        return Math.max(
                0, ports.stream().map(String::valueOf).toList().indexOf(String.valueOf(context.getThisWorkerPort())));
    }

    /** Listens that far above the plan's port, if it has one. Throws {@link NodeFailure} if it cannot. */
    void offerMetrics(int offset) {
        InetSocketAddress address = plan.metrics();
        if (address != null) {
            int port = address.getPort() + offset;
            endpoint = new MetricsEndpoint(address.getHostString(), port, gauges);
            info(null, "metrics are at /metrics on " + address.getHostString() + ":" + port);
        }
    }

    Gauges gauges() {
        return gauges;
    }

    private static int firstTask(TopologyContext context) {
        return context.getThisWorkerTasks().stream()
                .filter(task -> task > 0)
                .min(Comparator.naturalOrder())
                .orElse(0);
    }

    private static Worker hold(String run, Supplier<Worker> first) {
        synchronized (RUNNING) {
            Worker worker = RUNNING.computeIfAbsent(run, unused -> first.get());
            worker.holders++;
            return worker;
        }
    }

    static String runId(Map<String, Object> conf) {
        return String.valueOf(conf.getOrDefault(LOCAL_RUN, conf.get(Config.STORM_ID)));
    }

    static @Nullable Doorbells doorbells(String run) {
        Worker worker = RUNNING.get(run);
        return worker == null ? null : worker.doorbells;
    }

    public Doorbells doorbells() {
        return doorbells;
    }

    void release() {
        synchronized (RUNNING) {
            if (--holders > 0) {
                return;
            }
            RUNNING.remove(run);
        }
        background.shutdownNow();
        studio.ifPresent(StudioReporter::close);
        try (MetricsEndpoint closing = endpoint) {
            deadLetters.close();
            unlockState();
        } catch (IOException e) {
            warn(null, Causes.of(e));
        }
    }

    /** Takes the state for this run, unless it has it. Throws {@link NodeFailure} if another run does. */
    public synchronized void lockState() throws IOException {
        try {
            if (lock == null) {
                String process = "process " + ProcessHandle.current().pid();
                lock = store.lock(local ? process : "topology " + run + ", " + process);
            }
        } catch (Store.InUse e) {
            throw new NodeFailure("the state in " + store + " is in use by " + e.getMessage()
                    + ". Stop that run, or give this one its own state with --name or --checkpoint-dir");
        }
    }

    /** Sets the saved state aside, once for each submission that asks for it. The caller has locked the state. */
    public void startOverIfAsked() throws IOException {
        if (fresh && !hasStartedOver()) {
            startOver();
            store.put(StateFolder.STARTED_OVER, run.getBytes(UTF_8), true);
        }
    }

    private boolean hasStartedOver() throws IOException {
        try {
            return new String(store.get(StateFolder.STARTED_OVER), UTF_8).equals(run);
        } catch (NoSuchFileException never) {
            return false;
        }
    }

    void startOver() throws IOException {
        StateFolder.setAside(store, Instant.now())
                .ifPresent(name -> info(null, "starting over; the saved state is now in " + store + "/" + name));
    }

    private synchronized void unlockState() throws IOException {
        if (lock != null) {
            lock.close();
            lock = null;
        }
    }

    String run() {
        return run;
    }

    public Plan plan() {
        return plan;
    }

    public Store store() {
        return store;
    }

    public Board board() {
        return board;
    }

    /** A run without state still sends markers, which confirm delivery, but saves nothing. */
    public boolean keepsState() {
        return plan.stateLocation() != null;
    }

    /** Whether the user has asked the run to stop. */
    public boolean isStopping() {
        return stopping;
    }

    void stop() {
        stopping = true;
        doorbells.ringSpouts();
    }

    /** A receiver task has acted on the run's last checkpoint. A local run ends when all have. */
    public void completed(int task) {
        completedTasks.add(task);
        int receivers = plan.nodes().stream()
                .filter(node -> node instanceof PlannedNode.Receiving)
                .mapToInt(PlannedNode::parallelism)
                .sum();
        if (local && completedTasks.size() == receivers) {
            ended.complete(null);
        }
    }

    /** Ends a local run, and returns true. On a cluster nobody is there to end it, so the run tries again later. */
    boolean fail(@Nullable String node, RunFailure failure) {
        tellStudio(node, "error", String.valueOf(failure.getMessage()));
        if (local) {
            ended.completeExceptionally(failure);
        }
        return local;
    }

    CompletableFuture<Void> ended() {
        return ended;
    }

    public void info(@Nullable String node, String message) {
        listener.info(node, plan.secrets().hide(message));
        tellStudio(node, "info", message);
    }

    public void warn(@Nullable String node, String message) {
        if (!ended.isDone()) {
            listener.warn(node, plan.secrets().hide(message));
            tellStudio(node, "warning", message);
        }
    }

    private void tellStudio(@Nullable String node, String level, String message) {
        studio.ifPresent(reporter -> reporter.said(node, level, plan.secrets().hide(message)));
    }

    void rejected(DeadLetter letter) {
        studio.ifPresent(reporter -> reporter.rejected(letter.node(), letter.place(), letter.reason(), letter.text()));
    }

    RunListener listener() {
        return listener;
    }

    DeadLetters deadLetters() {
        return deadLetters;
    }

    void inBackground(Runnable work) {
        try {
            background.execute(work);
        } catch (RejectedExecutionException released) {
            warn(null, "the worker has stopped, and reports nothing more");
        }
    }

    List<Counts> counts(String node) {
        return counts.computeIfAbsent(node, unused -> new CopyOnWriteArrayList<>());
    }
}
