package io.tracklight.runtime;

import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Why a run has stopped, in words for the user. The message names the node, if one is to blame. */
public final class RunFailure extends RuntimeException {
    private final boolean outputClosed;

    RunFailure(String message, @Nullable Throwable cause) {
        this(message, cause, false);
    }

    private RunFailure(String message, @Nullable Throwable cause, boolean outputClosed) {
        super(message, cause);
        this.outputClosed = outputClosed;
    }

    /** Whether all that is wrong is that standard output takes no more. */
    public boolean isOutputClosed() {
        return outputClosed;
    }

    /** A failure that a node or the runtime foresaw is told as it is; any other is named as unexpected. */
    static RunFailure of(@Nullable String node, Throwable cause, Secrets secrets) {
        boolean foreseen =
                cause instanceof NodeFailure || cause instanceof IOException || cause instanceof UncheckedIOException;
        String words = foreseen ? Causes.of(cause) : "unexpected " + cause;
        if (cause instanceof OutOfMemoryError) {
            words = "out of memory; give the JVM more with -Xmx";
        }
        String message = (node == null ? "" : "node `" + node + "` failed: ") + words;
        return new RunFailure(
                secrets.hide(message), withoutSecrets(cause, secrets, 0), cause instanceof NodeFailure.OutputClosed);
    }

    /** Stack traces reach logs and Storm UI, messages and all. */
    private static Throwable withoutSecrets(Throwable original, Secrets secrets, int depth) {
        Throwable cause = original.getCause();
        Throwable copy = new Exception(
                secrets.hide(original.toString()),
                cause == null || depth > 16 ? null : withoutSecrets(cause, secrets, depth + 1));
        copy.setStackTrace(original.getStackTrace());
        return copy;
    }
}
