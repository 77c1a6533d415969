package io.tracklight.compiler.modeltest;

import io.tracklight.model.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Compares a node's records with the expected ones, and says how they differ. */
final class Difference {
    private static final int MOST_SHOWN = 10;

    /** How many records may be missing or added in a row before the rest is compared by position. */
    private static final int LOOK_AHEAD = 20;

    private final List<Json.Members> expected;
    private final List<Json.Members> actual;
    private final Matching matching;
    private final Predicate<String> shown;
    private final List<String> lines = new ArrayList<>();
    private int found;

    private Difference(List<Json.Members> expected, List<Json.Members> actual, Matching matching) {
        this.expected = expected;
        this.actual = actual;
        this.matching = matching;
        this.shown = JsonLine.fieldsOf(expected);
    }

    /** No lines where the records are as expected. */
    static List<String> of(Outlet outlet, List<Json.Members> expected, List<Json.Members> actual, Matching matching) {
        Difference difference = new Difference(expected, actual, matching);
        difference.compareInOrder();
        if (difference.found > 0 && matching.anyOrder()) {
            difference = new Difference(expected, actual, matching);
            difference.compareInAnyOrder();
        }
        List<String> lines = difference.lines;
        if (difference.found > MOST_SHOWN) {
            lines.add("  and " + (difference.found - MOST_SHOWN) + " more differences");
        }
        if (difference.found > 0) {
            String count = actual.size() + (actual.size() == 1 ? " record" : " records");
            String verdict =
                    actual.size() == expected.size() ? ", but not as expected" : ", expected " + expected.size();
            lines.add(0, "`" + outlet.node() + "` " + outlet.kind().verb + " " + count + verdict);
        }
        return lines;
    }

    private void compareInOrder() {
        int e = 0;
        int a = 0;
        while (e < expected.size() && a < actual.size()) {
            int shift = shiftToMatch(e, a);
            if (shift > 0) {
                missing(e++);
            } else if (shift < 0) {
                unexpected(a++);
            } else {
                compare(e++, a++);
            }
        }
        IntStream.range(e, expected.size()).forEach(this::missing);
        IntStream.range(a, actual.size()).forEach(this::unexpected);
    }

    /** Positive if expected records must be passed over to get in step, negative if actual ones must, else 0. */
    private int shiftToMatch(int e, int a) {
        boolean sameLeft = expected.size() - e == actual.size() - a;
        if (matches(e, a) || (sameLeft && matches(e + 1, a + 1))) {
            return 0;
        }
        for (int shift = 1; shift <= LOOK_AHEAD; shift++) {
            if (matches(e + shift, a)) {
                return shift;
            } else if (matches(e, a + shift)) {
                return -shift;
            }
        }
        return 0;
    }

    private void compareInAnyOrder() {
        int[] partners = new int[actual.size()];
        Arrays.fill(partners, -1);
        for (int e = 0; e < expected.size(); e++) {
            if (!pair(e, partners, new BitSet())) {
                missing(e);
            }
        }
        IntStream.range(0, actual.size()).filter(a -> partners[a] < 0).forEach(this::unexpected);
    }

    /** An expected record that names few fields may have to give up its partner to one that names more. */
    private boolean pair(int e, int[] partners, BitSet tried) {
        for (boolean free : new boolean[] {true, false}) {
            for (int a = 0; a < partners.length; a++) {
                if ((partners[a] < 0) == free && !tried.get(a) && matches(e, a)) {
                    tried.set(a);
                    if (free || pair(partners[a], partners, tried)) {
                        partners[a] = e;
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private boolean matches(int e, int a) {
        return e < expected.size() && a < actual.size() && matching.matches(expected.get(e), actual.get(a));
    }

    private void compare(int e, int a) {
        if (!matches(e, a) && found++ < MOST_SHOWN) {
            lines.add("  record " + (a + 1) + ": "
                    + String.join("; ", matching.differences(expected.get(e), actual.get(a))));
            showExpected(e);
            showActual(a);
        }
    }

    private void missing(int e) {
        if (found++ < MOST_SHOWN) {
            lines.add("  expected record " + (e + 1) + " is missing");
            showExpected(e);
        }
    }

    private void unexpected(int a) {
        if (found++ < MOST_SHOWN) {
            lines.add("  record " + (a + 1) + " was not expected");
            showActual(a);
        }
    }

    private void showExpected(int e) {
        lines.add("    - " + JsonLine.of(expected.get(e)));
    }

    private void showActual(int a) {
        lines.add("    + " + JsonLine.of(actual.get(a), shown));
    }
}
