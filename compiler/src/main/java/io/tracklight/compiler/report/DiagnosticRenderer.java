package io.tracklight.compiler.report;

import io.tracklight.model.Diagnostic;
import io.tracklight.model.Span;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Shows diagnostics with the line that they are about.
 *
 * <pre>
 * buses.streaming:12:19: error: unknown field `sped`
 *    |
 * 12 |       "filter": "[sped] > 5",
 *    |                  ^^^^^^
 *    = hint: did you mean `speed`?
 * </pre>
 *
 * @param colour whether to use a terminal's colours
 */
public record DiagnosticRenderer(boolean colour) {
    private static final int MOST_SHOWN = 500;
    private static final int MOST_BEFORE = 60;
    private static final int MOST_QUOTED = 120;
    private static final String CUT = "...";

    /** Each with an empty line after it. Of more than anybody would read, the first errors are shown. */
    public String render(List<Diagnostic> diagnostics) {
        if (diagnostics.size() <= MOST_SHOWN) {
            return diagnostics.stream()
                    .map(diagnostic -> render(diagnostic) + "\n")
                    .collect(Collectors.joining());
        }
        List<Diagnostic> errorsFirst = diagnostics.stream()
                .sorted(Comparator.comparing(Diagnostic::severity))
                .toList();
        return render(errorsFirst.subList(0, MOST_SHOWN)) + "not shown: "
                + tally(errorsFirst.subList(MOST_SHOWN, errorsFirst.size())) + "\n\n";
    }

    /** One, ending in a line break. */
    public String render(Diagnostic diagnostic) {
        Span span = diagnostic.span();
        boolean error = diagnostic.severity() == Diagnostic.Severity.ERROR;
        Style tint = error ? Style.ERROR : Style.WARNING;
        StringBuilder out = new StringBuilder(paint(Style.BOLD, Printable.of(span + ":")))
                .append(' ')
                .append(paint(tint, error ? "error:" : "warning:"))
                .append(' ')
                .append(paint(Style.BOLD, Printable.of(diagnostic.message())))
                .append('\n');
        String number = String.valueOf(span.line());
        String margin = " ".repeat(number.length() + 1);
        if (!span.isOption() && !span.text().isBlank()) {
            quote(span, number, tint, out);
        }
        String lead = paint(Style.MARGIN, "= hint:") + " ";
        for (String line : diagnostic.hint().lines().toList()) {
            out.append(margin).append(lead).append(Printable.of(line)).append('\n');
            lead = " ".repeat("= hint: ".length());
        }
        return out.toString();
    }

    /** Such as {@code 2 errors and 1 warning}; empty where there are none. */
    public static String tally(List<Diagnostic> diagnostics) {
        long errors = diagnostics.stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .count();
        long warnings = diagnostics.size() - errors;
        return count(errors, "error") + (errors > 0 && warnings > 0 ? " and " : "") + count(warnings, "warning");
    }

    private static String count(long count, String noun) {
        return count == 0 ? "" : count + " " + noun + (count == 1 ? "" : "s");
    }

    private void quote(Span span, String number, Style tint, StringBuilder out) {
        String text = span.text();
        int lineStart = text.lastIndexOf('\n', span.from() - 1) + 1;
        int lineEnd = text.indexOf('\n', span.from());
        lineEnd = lineEnd < 0 ? text.length() : lineEnd;
        if (lineEnd > span.from() && text.charAt(lineEnd - 1) == '\r') {
            lineEnd--;
        }
        int from = lineEnd - lineStart <= MOST_QUOTED
                ? lineStart
                : wholeCharacter(text, Math.max(lineStart, span.from() - MOST_BEFORE));
        int to = wholeCharacter(text, Math.min(lineEnd, from + MOST_QUOTED));
        int markEnd = Math.min(span.to(), to);
        String before = (from > lineStart ? CUT : "") + shown(text, from, span.from());
        String marked = shown(text, span.from(), markEnd);
        String after = shown(text, markEnd, to) + (to < lineEnd ? CUT : "");

        String gutter = " ".repeat(number.length() + 1) + paint(Style.MARGIN, "|");
        out.append(gutter).append('\n');
        out.append(paint(Style.MARGIN, number + " |") + " " + before + marked + after)
                .append('\n');
        out.append(gutter)
                .append(" ".repeat(1 + Printable.width(before)))
                .append(paint(tint, "^".repeat(Math.max(1, Printable.width(marked)))))
                .append('\n');
    }

    private static int wholeCharacter(String text, int at) {
        return at > 0 && at < text.length() && Character.isSurrogatePair(text.charAt(at - 1), text.charAt(at))
                ? at - 1
                : at;
    }

    private static String shown(String text, int from, int to) {
        return Printable.of(text.substring(from, to).replace("\t", "    "));
    }

    private String paint(Style style, String text) {
        return style.paint(text, colour);
    }
}
