package io.tracklight.benchmarks.job;

import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;

/** Reads and writes UTC times. It remembers the last one, since a busy feed repeats each second. For one thread. */
public final class TimeText {
    public static final String PATTERN = "yyyy-MM-dd HH:mm:ss";
    public static final int LENGTH = PATTERN.length();

    private static final int DAY = 86_400;
    private static final DateTimeFormatter FORMATTER = DateTimeFormatter.ofPattern(PATTERN, Locale.ROOT);

    private byte[] text = new byte[LENGTH];
    private long epochSecond = Long.MIN_VALUE;

    long parse(byte[] bytes, int at) {
        if (!Arrays.equals(text, 0, LENGTH, bytes, at, at + LENGTH)) {
            System.arraycopy(bytes, at, text, 0, LENGTH);
            epochSecond = LocalDateTime.of(pair(0) * 100 + pair(2), pair(5), pair(8), pair(11), pair(14), pair(17))
                    .toEpochSecond(ZoneOffset.UTC);
        }
        return epochSecond;
    }

    /** ASCII text, good until the next call. */
    public byte[] format(long second) {
        if (second == epochSecond) {
            return text;
        }
        if (Math.floorDiv(second, DAY) == Math.floorDiv(epochSecond, DAY)) {
            int ofDay = Math.floorMod(second, DAY);
            setPair(11, ofDay / 3600);
            setPair(14, ofDay / 60 % 60);
            setPair(17, ofDay % 60);
        } else {
            text = FORMATTER
                    .format(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC))
                    .getBytes(StandardCharsets.US_ASCII);
        }
        epochSecond = second;
        return text;
    }

    private void setPair(int at, int value) {
        text[at] = (byte) ('0' + value / 10);
        text[at + 1] = (byte) ('0' + value % 10);
    }

    private int pair(int at) {
        return (text[at] - '0') * 10 + text[at + 1] - '0';
    }
}
