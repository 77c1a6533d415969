package io.tracklight.text;

/** Reads the pieces of a time from left to right. After a piece that does not fit, {@link #fitted} stays false. */
final class TimeCursor {
    private byte[] bytes = new byte[0];
    private int at;
    private int end;
    private boolean failed;

    void start(byte[] text, int from, int until) {
        bytes = text;
        at = from;
        end = until;
        failed = false;
    }

    /** Whether every piece fitted and nothing is left. */
    boolean fitted() {
        return !failed && at == end;
    }

    boolean atEnd() {
        return at == end;
    }

    boolean atDigit() {
        return at < end && Numbers.isDigit(bytes[at]);
    }

    /** Passes over that byte if it comes next. */
    boolean take(int expected) {
        boolean found = at < end && bytes[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    void require(boolean fits) {
        failed |= !fits;
    }

    int number(int fewestDigits, int mostDigits) {
        int from = at;
        int until = Math.min(end, from + mostDigits);
        int value = 0;
        int next = from;
        for (; next < until && Numbers.isDigit(bytes[next]); next++) {
            value = value * 10 + (bytes[next] - '0');
        }
        at = next;
        require(next - from >= fewestDigits);
        return value;
    }

    /** The digits after a decimal mark, as millionths. */
    int fraction() {
        int from = at;
        int value = number(1, 6);
        int micros = value * (int) Digits.POWERS[6 - (at - from)];
        while (atDigit()) {
            at++;
        }
        return micros;
    }

    /** {@code Z}, {@code UTC}, {@code GMT}, {@code +08}, {@code +0800}, {@code +08:00} or {@code UTC+8}, in seconds. */
    int offset() {
        if (take('Z') || take('z')) {
            return 0;
        }
        boolean named = take('U') ? take('T') && take('C') : take('G') && take('M') && take('T');
        if (named && atEnd()) {
            return 0;
        }
        boolean behind = take('-');
        require(behind || take('+'));
        int hours = number(named ? 1 : 2, 2);
        int minutes = take(':') || atDigit() ? number(2, 2) : 0;
        require(hours <= 18 && minutes <= 59);
        return (behind ? -60 : 60) * (hours * 60 + minutes);
    }
}
