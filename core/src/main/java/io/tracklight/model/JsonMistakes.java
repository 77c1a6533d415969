package io.tracklight.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import org.jspecify.annotations.Nullable;

/** Puts the parser's complaints into a user's words, and points at the mistake where the parser stopped after it. */
final class JsonMistakes {
    private static final String DELIMITERS = "{}[],:\"";

    private final String file;
    private final String text;
    private final Diagnostics diagnostics;

    JsonMistakes(String file, String text, Diagnostics diagnostics) {
        this.file = file;
        this.text = text;
        this.diagnostics = diagnostics;
    }

    /**
     * Reports one error. It quotes no text of the model, which could be a secret.
     *
     * @param readTo the end of the last good token
     * @param innermost the bracket that is still open, if any
     */
    void report(JsonProcessingException failure, int readTo, @Nullable Span innermost) {
        String said = failure.getOriginalMessage();
        int at = failure.getLocation() == null
                ? readTo
                : (int) Math.max(
                        0, Math.min(text.length(), failure.getLocation().getCharOffset()));
        Span here = span(at, at + 1);
        if (failure instanceof StreamConstraintsException) {
            error(here, "the next key or value is too long", "keep large data in a file of its own");
        } else if (said.contains("in a comment")) {
            error(span(readTo, readTo), "a comment after this is never closed", "end it with `*/`");
        } else if (said.contains("code 10)") || said.contains("code 13)") || said.contains("closing quote")) {
            int end = Math.max(0, at - 1);
            error(
                    span(Math.max(text.lastIndexOf('"', end), text.lastIndexOf('\n', end) + 1), at),
                    "this text has no closing quote",
                    "end it with `\"` on the same line; a line break inside text is written `\\n`");
        } else if (said.contains("Illegal unquoted character")) {
            error(here, "a control character stands inside text", "a tab is written `\\t`, others as `\\u0001`");
        } else if (said.contains("character escape")) {
            int slash = Math.max(0, text.lastIndexOf('\\', at));
            error(
                    span(slash, slash + 2),
                    "unknown escape",
                    "a backslash is written twice, as in `\"C:\\\\data\"` or `\"\\\\d+\"`");
        } else if (said.contains("end-of-input")) {
            error(
                    innermost == null ? here : span(innermost.from(), innermost.to()),
                    "the file ends before this is closed",
                    "add the missing `}` or `]`, or see whether the file was cut short");
        } else if (said.contains("close marker")) {
            error(
                    here,
                    "this bracket closes nothing that is open",
                    innermost == null
                            ? "remove it"
                            : "the `" + text.charAt(innermost.from()) + "` on line " + innermost.line()
                                    + " is still open");
        } else if (said.contains("expecting comma")) {
            error(span(readTo, readTo + 1), "expected a `,` here", "a quote inside text is written `\\\"`");
        } else if (said.contains("expecting a colon")) {
            error(here, "expected a `:` after the key", "a key and its value are written `\"key\": value`");
        } else if (said.contains("double-quote")) {
            error(here, "expected a key in double quotes", "keys are written `\"key\"`, with plain double quotes");
        } else if (said.startsWith("Unrecognized token") || said.startsWith("Non-standard token")) {
            bareWord(at);
        } else if (said.contains("numeric")) {
            error(
                    wordAround(at),
                    "this is not a number",
                    "write numbers like `12` or `0.5`, and text in double quotes");
        } else {
            error(here, "expected a value", "text stands in plain double quotes, and comments start with `//`");
        }
    }

    private void bareWord(int at) {
        Span word = wordAround(at);
        if (text.startsWith("${", word.from())) {
            error(
                    span(word.from(), word.from() + 2),
                    "a variable stands outside quotes",
                    "write `\"${NAME}\"`; numbers and booleans may stand in quotes");
        } else {
            error(word, "this word has no quotes", "only numbers, `true`, `false` and `null` go without double quotes");
        }
    }

    private Span wordAround(int at) {
        int from = at;
        while (from > 0 && isInWord(from - 1)) {
            from--;
        }
        int to = at;
        while (to < text.length() && isInWord(to)) {
            to++;
        }
        return span(from, to);
    }

    private boolean isInWord(int at) {
        return !Character.isWhitespace(text.charAt(at)) && DELIMITERS.indexOf(text.charAt(at)) < 0;
    }

    private Span span(int from, int to) {
        return new Span(file, text, Math.min(from, text.length()), Math.min(to, text.length()));
    }

    private void error(Span span, String cause, String hint) {
        diagnostics.error(span, "broken JSON: " + cause, hint);
    }
}
