package io.tracklight.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.cli.terminal.Messages;
import io.tracklight.cli.terminal.Panel;
import io.tracklight.cli.terminal.Terminal;
import io.tracklight.data.Batch;
import io.tracklight.node.Causes;
import io.tracklight.plan.Plan;
import io.tracklight.runtime.NodeCounts;
import io.tracklight.runtime.RunListener;
import java.io.PrintStream;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a run shows: messages, tapped records and, on a terminal, the live counts below them. */
public final class Screen implements RunListener {
    private final Messages messages;
    private final Taps taps;
    private final CountsTable table = new CountsTable();
    private final @Nullable Panel panel;

    /** Routes the standard streams past the panel where there is one, so it must come before any node opens. */
    public Screen(Plan plan, Set<String> tapped, Terminal terminal, Messages messages) {
        this.messages = messages;
        taps = new Taps(plan, tapped);
        // What a pipe's reader prints reaches the terminal behind our back, and would land inside the panel.
        if (terminal.present() && terminal.output() != Terminal.Output.PIPE) {
            panel = new Panel(System.err, terminal.rows());
            System.setErr(new PrintStream(panel.above(System.err), false, UTF_8));
            if (terminal.output() == Terminal.Output.TERMINAL) {
                System.setOut(new PrintStream(panel.above(System.out), false, UTF_8));
            }
        } else {
            panel = null;
        }
    }

    @Override
    public void info(@Nullable String node, String message) {
        messages.line(about(node, message));
    }

    @Override
    public void warn(@Nullable String node, String message) {
        messages.warning(about(node, message));
    }

    @Override
    public void emitted(String node, Batch batch) {
        taps.print(node, batch);
    }

    void showCounts(Map<String, NodeCounts> counts) {
        if (panel != null) {
            panel.show(table.lines(counts, System.nanoTime()));
        }
    }

    void endPanel() {
        if (panel != null) {
            panel.hide();
        }
    }

    void line(String text) {
        messages.line(text);
    }

    void error(Throwable failure) {
        messages.error(Causes.of(failure), failure);
    }

    private static String about(@Nullable String node, String message) {
        return node == null ? message : node + ": " + message;
    }
}
