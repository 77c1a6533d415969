package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Internal;
import io.tracklight.node.PlanContext;
import java.nio.charset.Charset;

/** What every text format lets a model set. */
@Internal
public record TextOptions(Charset charset, int maxRecordSize) {
    public static final Key<Charset> CHARSET = Key.withDefault(
            "charset",
            ValueType.CHARSET,
            "\"UTF-8\"",
            "The text's encoding, such as `GBK`, `windows-1252` or `UTF-16`.");

    public static final Key<Long> MAX_RECORD_SIZE = Key.withDefault(
            "maxRecordSize", ValueType.SIZE, "\"8MB\"", "Reading: a longer record is one dead letter, and is skipped.");

    private static final int LARGEST_RECORD = 1 << 29;

    /** For text that another format has made of a message within its own limit. */
    public static final TextOptions MADE_HERE = new TextOptions(UTF_8, LARGEST_RECORD);

    public static TextOptions of(Settings settings, PlanContext context) {
        Charset charset = settings.get(CHARSET);
        if (!Transcoder.supports(charset)) {
            throw context.refuse(
                    settings.span(CHARSET),
                    "the charset `" + charset + "` cannot be resumed in the middle of a text",
                    "convert the text to UTF-8");
        }
        return new TextOptions(charset, maxRecordSize(settings, context));
    }

    public static int maxRecordSize(Settings settings, PlanContext context) {
        long size = settings.get(MAX_RECORD_SIZE);
        if (size < 1 || size > LARGEST_RECORD) {
            throw context.refuse(
                    settings.span(MAX_RECORD_SIZE), "`maxRecordSize` is out of range", "give a size of up to 512MB");
        }
        return (int) size;
    }
}
