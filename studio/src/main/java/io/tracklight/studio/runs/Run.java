package io.tracklight.studio.runs;

import io.tracklight.runtime.report.RunReport;
import io.tracklight.studio.web.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The latest run of one model, whether the studio started it or only hears from it. Safe for any thread. */
final class Run {
    /** A run gives up by itself once nothing has moved for 20 s. */
    static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

    private final String id;
    private final Object starting = new Object();
    private @Nullable Child child;
    private Workers workers = new Workers();
    private long since = System.currentTimeMillis();

    /** The ID is the model's path, or the topology's name where a run does not tell that. */
    record Summary(String id, State state, boolean cluster, boolean stoppable, long since) {}

    record Details(
            Summary summary,
            long now,
            List<Workers.Node> nodes,
            List<RunReport.Message> messages,
            List<RunReport.Letter> letters,
            List<String> deadLetterFiles,
            @Nullable String log,
            @Nullable String output) {}

    Run(String id) {
        this.id = id;
    }

    /** A local run that the studio has going is stopped first, so that the new one takes over its state. */
    void start(ProcessBuilder command, boolean submits) throws IOException {
        synchronized (starting) {
            Child old = active().orElse(null);
            if (old != null && old.submits()) {
                throw new Refusal(409, "`" + id + "` is being submitted. Wait until that is done.");
            } else if (old != null && !old.isStopping()) {
                old.stop();
            }
            if (old != null && !old.await(TIME_TO_STOP)) {
                throw new Refusal(409, "`" + id + "` is still stopping. Wait, or stop it at once.");
            }
            synchronized (this) {
                child = new Child(command, submits);
                workers = new Workers();
                since = System.currentTimeMillis();
            }
        }
    }

    synchronized Optional<Child> active() {
        return Optional.ofNullable(child).filter(started -> !started.hasEnded());
    }

    synchronized void hear(RunReport report) {
        long now = System.currentTimeMillis();
        boolean fromElsewhere = child != null && child.hasEnded() && !(child.submits() && report.cluster());
        if (fromElsewhere && !workers.knows(report.worker())) {
            child = null;
            workers = new Workers();
        }
        if (child == null && workers.state(now) != State.RUNNING && !workers.knows(report.worker())) {
            since = now;
        }
        workers.hear(report, now);
    }

    synchronized Summary summary() {
        State reported = workers.state(System.currentTimeMillis());
        boolean cluster =
                (child != null && child.submits()) || workers.reports().anyMatch(RunReport::cluster);
        return new Summary(id, child == null ? reported : child.state(reported), cluster, active().isPresent(), since);
    }

    synchronized Details details() {
        long now = System.currentTimeMillis();
        return new Details(
                summary(),
                now,
                workers.nodes(now),
                workers.reports()
                        .flatMap(report -> report.messages().stream())
                        .sorted(Comparator.comparingLong(RunReport.Message::time))
                        .toList(),
                workers.reports()
                        .flatMap(report -> report.letters().stream())
                        .sorted(Comparator.comparingLong(RunReport.Letter::time))
                        .toList(),
                workers.reports().map(RunReport::deadLetters).distinct().toList(),
                child == null ? null : child.log(),
                child == null ? null : child.output());
    }
}
