package io.tracklight.expression;

import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;

/** Reports problems at places within one expression. */
final class Reporter {
    /** One mistake repeated along a generated chain would otherwise bury the rest of the model's problems. */
    private static final int MOST_OF_A_KIND = 20;

    private static final int LONGEST_QUOTE = 60;

    private final Text text;
    private final PlanContext context;
    private int errors;
    private int warnings;

    Reporter(Text text, PlanContext context) {
        this.text = text;
        this.context = context;
    }

    int maxDepth() {
        return context.maxExpressionDepth();
    }

    /** The text, cut short where it would swamp a message. */
    static String brief(String text) {
        return text.length() <= LONGEST_QUOTE || text.codePointCount(0, text.length()) <= LONGEST_QUOTE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
    }

    /** That part of the expression as the user wrote it. */
    String source(Syntax syntax) {
        return brief(text.value().substring(syntax.from(), syntax.to()));
    }

    Unplannable refuse(int from, int to, String message, String hint) {
        return errors++ < MOST_OF_A_KIND ? context.refuse(text.span(from, to), message, hint) : new Unplannable();
    }

    Unplannable refuse(Syntax syntax, String message, String hint) {
        return refuse(syntax.from(), syntax.to(), message, hint);
    }

    void warn(Syntax syntax, String message, String hint) {
        if (warnings++ < MOST_OF_A_KIND) {
            context.diagnostics().warning(text.span(syntax.from(), syntax.to()), message, hint);
        }
    }

    boolean hasSaidEnough() {
        return errors >= MOST_OF_A_KIND;
    }
}
