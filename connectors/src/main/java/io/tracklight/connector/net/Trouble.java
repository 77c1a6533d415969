package io.tracklight.connector.net;

import java.util.regex.Pattern;

import io.tracklight.node.Causes;
import java.io.EOFException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Says in one line why a connection failed, however deep a client library has wrapped the cause. */
public final class Trouble {
    private static final int DEEPEST = 20;
    private static final int LONGEST_QUOTE = 200;

    /** Some libraries copy a cause into their message, with its class, and drop the cause itself. */
    private static final Pattern QUOTED_FAILURE = Pattern.compile("(?s)^.*\\.\\w*Exception: ");

    private Trouble() {}

    public static String of(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0;
                depth < DEEPEST && cause.getCause() != null && !(cause instanceof UnknownHostException);
                depth++) {
            cause = cause.getCause();
        }
        String words = quote(QUOTED_FAILURE.matcher(Causes.of(cause)).replaceFirst(""));
        if (cause instanceof CertificateExpiredException) {
            return "its certificate has expired (" + words + ")";
        } else if (cause instanceof CertPathBuilderException || cause instanceof CertPathValidatorException) {
            return "its certificate is not trusted; name the authority that signed it in `tls.caFile`";
        } else if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
            return "its certificate does not fit: " + words;
        } else if (cause instanceof SSLException) {
            return "TLS failed: " + words;
        } else if (cause instanceof EOFException || cause instanceof ClosedChannelException) {
            return "it closed the connection";
        }
        return words;
    }

    /** A peer's own words as a short piece of one line, with nothing in it that a terminal would obey. */
    public static String quote(String text) {
        String line = text.replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ").strip();
        return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "…" : line;
    }
}
