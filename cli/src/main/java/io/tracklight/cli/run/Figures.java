package io.tracklight.cli.run;

import java.time.Duration;

/** Numbers as people read them. By hand, because {@code String.format} loads locale data at every start. */
final class Figures {
    private Figures() {}

    static String count(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    static String time(Duration elapsed) {
        if (elapsed.toMinutes() == 0) {
            return elapsed.toSeconds() + "." + elapsed.toMillisPart() / 100 + " s";
        } else if (elapsed.toHours() == 0) {
            return elapsed.toMinutes() + " min " + elapsed.toSecondsPart() + " s";
        }
        return elapsed.toHours() + " h " + elapsed.toMinutesPart() + " min";
    }
}
