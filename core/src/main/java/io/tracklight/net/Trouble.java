package io.tracklight.net;

import io.tracklight.node.Causes;
import java.io.EOFException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Says in one line why a connection failed, however deep a client library has wrapped the cause. */
public final class Trouble {
    private static final int DEEPEST = 20;
    private static final int LONGEST_QUOTE = 200;
    private static final String CLOSED = "it closed the connection";

    /** Some libraries copy a cause into their message, with its class, and drop the cause itself. */
    private static final Pattern QUOTED_FAILURE = Pattern.compile("(?s)^.*\\.\\w*Exception: ");

    /** All that is left of a failure with no message: its class, alone or at the end of a library's message. */
    private static final Pattern BARE_CLASS = Pattern.compile("(?:^|[a-z]\\.)([A-Z]\\w*)Exception$");

    private Trouble() {}

    public static String of(Throwable failure) {
        Throwable cause = origin(failure, DEEPEST);
        String words = withoutClassNames(Causes.of(cause));
        if (cause instanceof CertificateExpiredException) {
            return "its certificate has expired (" + words + ")";
        } else if (cause instanceof CertPathBuilderException || cause instanceof CertPathValidatorException) {
            return "its certificate is not trusted; name the authority that signed it in `tls.caFile`";
        } else if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
            return "its certificate does not fit: " + words;
        } else if (cause instanceof SSLException) {
            return "TLS failed: " + words;
        } else if (cause instanceof EOFException || cause instanceof ClosedChannelException) {
            return CLOSED;
        }
        return words;
    }

    private static Throwable origin(Throwable failure, int depthLeft) {
        Throwable next = failure instanceof UnknownHostException ? null : failure.getCause();
        // OkHttp throws what a host's first address gave, although a later one may have got as far as TLS.
        for (Throwable other : failure.getSuppressed()) {
            if (failure instanceof SocketException && other instanceof SSLException) {
                next = other;
            }
        }
        return next == null || depthLeft == 0 ? failure : origin(next, depthLeft - 1);
    }

    private static String withoutClassNames(String message) {
        Matcher bare = BARE_CLASS.matcher(message);
        if (!bare.find()) {
            return quote(QUOTED_FAILURE.matcher(message).replaceFirst(""));
        }
        return switch (bare.group(1)) {
            case "EOF", "ClosedChannel" -> CLOSED;
            case "Timeout", "SocketTimeout" -> "it did not answer in time";
            default -> bare.group(1).replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
        };
    }

    /** For a wait that the stop of the run has cut short. Keeps the thread interrupted. */
    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("the run is stopping");
    }

    /** A peer's own words as a short piece of one line, with nothing in it that a terminal would obey. */
    public static String quote(String text) {
        String line = text.replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ").strip();
        return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "…" : line;
    }
}
