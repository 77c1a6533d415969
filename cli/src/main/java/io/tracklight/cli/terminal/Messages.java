package io.tracklight.cli.terminal;

import io.tracklight.compiler.report.Printable;
import io.tracklight.compiler.report.Style;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;

/** Lines for the user, on standard error. Text from records and files is shown, never obeyed. */
public final class Messages {
    private final boolean colours;
    private final boolean stackTraces;

    public Messages(boolean colours, boolean stackTraces) {
        this.colours = colours;
        this.stackTraces = stackTraces;
    }

    public void line(String text) {
        System.err.println(printable(text));
    }

    public void warning(String text) {
        System.err.println(Style.WARNING.paint("warning:", colours) + " " + printable(text));
    }

    public void error(String text, Throwable cause) {
        System.err.println(Style.ERROR.paint("error:", colours) + " " + printable(text));
        if (stackTraces) {
            StringWriter trace = new StringWriter();
            cause.printStackTrace(new PrintWriter(trace));
            line(trace.toString().replace("\t", "    "));
        }
    }

    private static String printable(String text) {
        return text.lines().map(Printable::of).collect(Collectors.joining("\n"));
    }
}
