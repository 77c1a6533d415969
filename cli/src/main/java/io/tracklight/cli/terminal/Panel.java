package io.tracklight.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/**
 * Lines that stay at the bottom of a terminal and are redrawn in place. Whatever else goes to that terminal must go
 * through {@link #above}, which takes the panel away first; the next {@link #show} brings it back.
 */
public final class Panel {
    // With wrapping off, each line takes one row whatever the terminal's width.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";
    private static final String ERASE_DOWN = "\033[J";

    private final PrintStream terminal;
    private final int rows;
    private List<String> shown = List.of();
    private boolean midLine;

    public Panel(PrintStream terminal, int rows) {
        this.terminal = terminal;
        this.rows = rows;
    }

    /** Draws nothing when the lines are those already shown. Lines that do not fit are left off the end. */
    public synchronized void show(List<String> lines) {
        List<String> fitting = lines.subList(0, Math.min(lines.size(), rows - 1));
        if (midLine || fitting.equals(shown)) {
            return;
        }
        StringBuilder text = new StringBuilder();
        if (!shown.isEmpty()) {
            text.append("\r\033[").append(shown.size()).append('A').append(ERASE_DOWN);
        }
        if (!fitting.isEmpty()) {
            text.append(WRAP_OFF)
                    .append(String.join("\n", fitting))
                    .append('\n')
                    .append(WRAP_ON);
        }
        terminal.print(text);
        terminal.flush();
        shown = List.copyOf(fitting);
    }

    public void hide() {
        show(List.of());
    }

    /** That stream, made safe to use while the panel is shown. */
    public OutputStream above(OutputStream sameTerminal) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                if (length > 0) {
                    synchronized (Panel.this) {
                        hide();
                        sameTerminal.write(bytes, from, length);
                        sameTerminal.flush();
                        midLine = bytes[from + length - 1] != '\n';
                    }
                }
            }
        };
    }
}
