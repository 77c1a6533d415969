package io.tracklight.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of numbers and fixed text, such as {@code yyyy-MM-dd HH:mm:ss}, without a {@code DateTimeFormatter}. */
final class NumericPattern implements TimeFormat {
    private static final Pattern PIECE =
            Pattern.compile("(yyyy|uuuu|MM?|dd?|HH?|mm?|ss?|S{1,6}|XXX)|'([^']+)'(?!')|([^A-Za-z'\\[\\]{}#]+)");

    /** The pattern letter of each part of a {@link WallClock}. */
    private static final String LETTERS = "yMdHmsSX";

    private static final int FIXED = -1;

    /**
     * A part of the clock with its width, or a {@link #FIXED} byte.
     *
     * @param fewestDigits a spreadsheet drops leading zeros, which is harmless where fixed text sets the number apart
     */
    private record Piece(int part, int value, int fewestDigits) {}

    private final Piece[] pieces;
    private final WallClock clock;
    private final TimeCursor text = new TimeCursor();

    private NumericPattern(List<Piece> pieces, ZoneId zone) {
        this.pieces = pieces.toArray(Piece[]::new);
        this.clock = new WallClock(zone);
    }

    /** Empty if the pattern has anything else in it. */
    static Optional<TimeFormat> compile(String pattern, ZoneId zone) {
        List<Piece> pieces = new ArrayList<>();
        Matcher matcher = PIECE.matcher(pattern);
        int seen = 0;
        for (int at = 0; at < pattern.length(); at = matcher.end()) {
            if (!matcher.region(at, pattern.length()).lookingAt()) {
                return Optional.empty();
            }
            String letters = matcher.group(1);
            if (letters == null) {
                for (byte fixed :
                        matcher.group(matcher.group(2) == null ? 3 : 2).getBytes(UTF_8)) {
                    pieces.add(new Piece(FIXED, fixed, 0));
                }
                continue;
            }
            int part = LETTERS.indexOf(letters.replace('u', 'y').charAt(0));
            boolean adjoins = isLetter(pattern, at - 1) || isLetter(pattern, matcher.end());
            if ((seen & 1 << part) != 0 || (adjoins && letters.length() == 1)) {
                return Optional.empty();
            }
            seen |= 1 << part;
            boolean keepsZeros = adjoins || part == WallClock.YEAR || part > WallClock.HOUR;
            pieces.add(new Piece(part, letters.length(), keepsZeros ? letters.length() : 1));
        }
        return Optional.of(new NumericPattern(pieces, zone));
    }

    private static boolean isLetter(String pattern, int at) {
        return at >= 0 && at < pattern.length() && Character.isLetter(pattern.charAt(at)) && pattern.charAt(at) < 128;
    }

    @Override
    public long parse(byte[] bytes, int from, int end) {
        int[] parts = clock.parts;
        clock.clear();
        text.start(bytes, from, end);
        for (Piece piece : pieces) {
            switch (piece.part) {
                case FIXED -> text.require(text.take(piece.value));
                case WallClock.MICRO -> parts[piece.part] = text.fraction();
                case WallClock.OFFSET -> parts[piece.part] = text.offset();
                default -> parts[piece.part] = text.number(piece.fewestDigits, Math.max(2, piece.value));
            }
        }
        return text.fitted() ? clock.toMicros() : Times.NONE;
    }

    @Override
    public void append(long micros, Bytes out) {
        clock.set(micros);
        byte[] bytes = out.reserve(8 * pieces.length + Numbers.ROOM);
        int at = out.size();
        for (Piece piece : pieces) {
            int value = piece.part == FIXED ? piece.value : clock.parts[piece.part];
            switch (piece.part) {
                case FIXED -> bytes[at++] = (byte) value;
                case WallClock.MICRO -> at = Digits.padded(value, 6, bytes, at) - 6 + piece.value;
                case WallClock.OFFSET -> at = writeOffset(value / 60, bytes, at);
                default ->
                    at = value >= 0 && value < Digits.POWERS[piece.value]
                            ? Digits.padded(value, piece.value, bytes, at)
                            : Digits.whole(value, bytes, at);
            }
        }
        out.resize(at);
    }

    private static int writeOffset(int minutes, byte[] bytes, int at) {
        if (minutes == 0) {
            bytes[at] = 'Z';
            return at + 1;
        }
        bytes[at] = (byte) (minutes < 0 ? '-' : '+');
        bytes[Digits.padded(Math.abs(minutes) / 60, 2, bytes, at + 1)] = ':';
        return Digits.padded(Math.abs(minutes) % 60, 2, bytes, at + 4);
    }
}
