package io.tracklight.studio.runs;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.node.StudioLink;
import io.tracklight.runtime.report.RunReport;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.folder.Workspace;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import io.tracklight.text.Percent;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that a studio knows of. Closing it stops those that it started. */
public final class Runs implements Routes, Closeable {
    private static final int MOST_PROCESSES = 16;
    private static final int MOST_RUNS = 200;

    private final Workspace workspace;
    private final Launcher launcher;
    private final Supplier<URI> address;
    private final String broadcastToken;
    private final Map<String, Run> runs = new ConcurrentSkipListMap<>();

    /** The command, and what each run gets beside its own options. */
    public record Launcher(List<String> command, List<String> options) {}

    /** The address is asked for once the server listens. */
    public Runs(Workspace workspace, Launcher launcher, Supplier<URI> address, String broadcastToken) {
        this.workspace = workspace;
        this.launcher = launcher;
        this.address = address;
        this.broadcastToken = broadcastToken;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/runs",
                request -> request.json(runs.values().stream().map(Run::summary).toList()),
                Need.OWNER);
        routes.post("/api/runs", this::start, Need.OWNER);
        routes.get("/api/runs/<id>", request -> request.json(named(request).details()), Need.OWNER);
        routes.delete("/api/runs/<id>", this::stop, Need.OWNER);
        routes.post("/api/reports", this::hear, Need.BROADCAST);
    }

    /** What a run of that model needs to send its layers, notifications and figures here. */
    public StudioLink linkFor(String model) {
        return link(address.get().toString(), model);
    }

    private StudioLink link(String studio, String model) {
        if (!studio.matches("https?://[\\w.:\\[\\]-]+/?")) {
            throw new Refusal(400, "The studio's address must be like http://10.0.0.5:8800.");
        }
        String query = "/?token=" + broadcastToken + "&run=" + Percent.encode(model);
        return new StudioLink(URI.create(studio.replaceFirst("/$", "") + query));
    }

    private void start(Context request) throws IOException {
        Order order = request.bodyAsClass(Order.class);
        String model = WebServer.required(order.model(), "model");
        if (!Files.isRegularFile(workspace.resolve(model))) {
            throw new Refusal(404, "There is no model `" + model + "`.");
        } else if (children().size() >= MOST_PROCESSES
                && Optional.ofNullable(runs.get(model)).flatMap(Run::active).isEmpty()) {
            throw new Refusal(429, "The studio runs " + MOST_PROCESSES + " models at most. Stop one first.");
        }
        List<String> words = new ArrayList<>(launcher.command);
        words.addAll(order.arguments());
        words.addAll(launcher.options);
        words.addAll(List.of("--", model));
        ProcessBuilder command =
                new ProcessBuilder(words).directory(workspace.root().toFile());
        StudioLink link = order.studio() == null ? linkFor(model) : link(order.studio(), model);
        command.environment().putAll(order.environment());
        command.environment().put(StudioLink.VARIABLE, link.url().toString());
        Run run = runOf(model);
        run.start(command, order.submits());
        request.json(run.summary());
    }

    private void stop(Context request) throws IOException {
        Run run = named(request);
        run.active()
                .orElseThrow(() -> new Refusal(409, "The studio has no process of this run to stop."))
                .stop();
        request.json(run.summary());
    }

    private void hear(Context request) throws IOException {
        RunReport report = WebServer.JSON.readValue(request.bodyAsBytes(), RunReport.class);
        if (!isWhole(report)) {
            throw new Refusal(400, "This is not a run's report.");
        }
        runOf(Objects.requireNonNullElse(request.queryParam("run"), report.topology()))
                .hear(report);
        request.status(204);
    }

    private static boolean isWhole(@Nullable RunReport report) {
        return report != null
                && Stream.of(report.topology(), report.worker(), report.deadLetters())
                        .allMatch(Objects::nonNull)
                && Stream.of(report.nodes(), report.messages(), report.letters())
                        .allMatch(list -> list != null && list.stream().allMatch(Objects::nonNull))
                && report.nodes().stream().allMatch(node -> node.name() != null && node.inputs() != null);
    }

    private Run named(Context request) {
        Run run = runs.get(request.pathParam("id"));
        if (run == null) {
            throw new Refusal(404, "`" + request.pathParam("id") + "` has not run since the studio started.");
        }
        return run;
    }

    private synchronized Run runOf(String id) {
        if (runs.size() >= MOST_RUNS && !runs.containsKey(id)) {
            runs.values().stream()
                    .map(Run::summary)
                    .filter(run -> !run.stoppable())
                    .min(Comparator.comparingLong(Run.Summary::since))
                    .ifPresent(oldest -> runs.remove(oldest.id()));
        }
        return runs.computeIfAbsent(id, Run::new);
    }

    private List<Child> children() {
        return runs.values().stream().flatMap(run -> run.active().stream()).toList();
    }

    @Override
    public void close() throws IOException {
        List<Child> children = children();
        for (Child child : children) {
            if (!child.isStopping()) {
                child.stop();
            }
        }
        children.stream().filter(child -> !child.await(Run.TIME_TO_STOP)).forEach(Child::kill);
    }
}
