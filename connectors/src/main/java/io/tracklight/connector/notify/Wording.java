package io.tracklight.connector.notify;

import io.tracklight.data.Batch;
import io.tracklight.data.Hash;
import io.tracklight.expression.Template;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What the notifications of a node say. */
record Wording(Template title, Template text) {
    private static final int LONGEST_TITLE = 200;
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    /** One notification. Its title is one line. */
    record Notice(String title, String text) {
        /** Two notifications of one record must differ, or a mailbox or webhook would keep only one. */
        String identity(String eventId) {
            return eventId + "." + Long.toHexString(Hash.of(toString()));
        }
    }

    Notice of(Batch record) {
        String line = BREAKS.matcher(
                        title.fill(record, UnaryOperator.identity()).get(0))
                .replaceAll(" ")
                .strip();
        if (line.codePointCount(0, line.length()) > LONGEST_TITLE) {
            line = line.substring(0, line.offsetByCodePoints(0, LONGEST_TITLE - 1)) + "…";
        }
        return new Notice(line, text.fill(record, UnaryOperator.identity()).get(0));
    }
}
