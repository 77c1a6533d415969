package io.tracklight.connector.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Keeps a record's text from commanding the terminal that shows it. */
final class Terminal {
    private static final int DELETE = 0x7f;
    /** In UTF-8, the control characters U+0080 to U+009F are this byte and their own number. */
    private static final int C1_LEAD = 0xc2;

    private Terminal() {}

    /** Whether standard output is a terminal. */
    @SuppressWarnings("SystemConsoleNull") // Only the fallback, and a wrong yes does no more than escape.
    static boolean isOutput() {
        try {
            // System.console() also says no when only the input is redirected.
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/1")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") || device.equals("/dev/console");
        } catch (IOException | UnsupportedOperationException e) {
            return System.console() != null;
        }
    }

    /** Spells out all control characters but tabs and line ends. */
    static Bytes asText(byte[] bytes, int length) {
        Bytes text = new Bytes(length);
        int at = 0;
        while (at < length) {
            int value = bytes[at++] & 0xff;
            int next = at < length ? bytes[at] & 0xff : -1;
            boolean layout = value == '\t' || value == '\n' || (value == '\r' && next == '\n');
            if (value == C1_LEAD && next >= 0x80 && next <= 0x9f) {
                spell(next, text);
                at++;
            } else if ((value < ' ' && !layout) || value == DELETE) {
                spell(value, text);
            } else {
                text.append((byte) value);
            }
        }
        return text;
    }

    private static void spell(int control, Bytes text) {
        text.append(String.format(Locale.ROOT, "\\u%04x", control).getBytes(UTF_8));
    }
}
