package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;
import static io.tracklight.data.FieldType.TEXT;

import io.tracklight.data.FieldType;
import io.tracklight.data.Hash;
import io.tracklight.data.TextColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** {@code IN}: looks a value up in a fixed list of any length, with the meaning of {@code =}. */
final class Membership {
    /** A test of a row that is not null. */
    @FunctionalInterface
    private interface Lookup {
        boolean has(Values subject, int row);
    }

    private final List<Term> items;
    private final boolean negated;

    /** The items are constants. */
    Membership(List<Term> items, boolean negated) {
        this.items = items;
        this.negated = negated;
    }

    Term bind(Call subject) {
        List<Overload> overloads = new ArrayList<>(List.of(
                overload(INT64, wholes()),
                overload(DOUBLE, doubles()),
                overload(TEXT, texts()),
                overload(DATETIME, among(longsOf(DATETIME))),
                overload(BOOLEAN, among(longsOf(BOOLEAN)))));
        if (subject.type(0) != ANY) {
            return subject.resolve(overloads);
        }
        overloads.add(overload(ANY, (values, row) -> false));
        return Logic.nullAsFalse(subject.resolve(overloads));
    }

    private Overload overload(FieldType type, Lookup lookup) {
        Kernel kernel = (frame, arguments) -> {
            long[] out = new long[frame.size()];
            for (int row = 0; row < out.length; row++) {
                out[row] = !arguments[0].isNull(row) && lookup.has(arguments[0], row) != negated ? 1 : 0;
            }
            return frame.longs(out);
        };
        return Overload.of(BOOLEAN, kernel, type);
    }

    private <T> List<T> valuesOf(FieldType type, Class<T> boxed) {
        return items.stream()
                .filter(item -> item.type() == type)
                .map(item -> boxed.cast(item.constantValue()))
                .toList();
    }

    private LongStream longsOf(FieldType type) {
        return valuesOf(type, Long.class).stream().mapToLong(Long::longValue);
    }

    private static Lookup among(LongStream values) {
        long[] sorted = values.sorted().toArray();
        return (subject, row) -> Arrays.binarySearch(sorted, subject.longAt(row)) >= 0;
    }

    private Lookup wholes() {
        LongStream fromDoubles =
                valuesOf(DOUBLE, Double.class).stream().filter(Casts::isWhole).mapToLong(Double::longValue);
        return among(LongStream.concat(longsOf(INT64), fromDoubles));
    }

    /** Adding zero turns -0.0, which a search tells from 0.0, into 0.0. */
    private Lookup doubles() {
        List<Double> all = new ArrayList<>(valuesOf(DOUBLE, Double.class));
        longsOf(INT64)
                .filter(whole -> new BigDecimal((double) whole).compareTo(BigDecimal.valueOf(whole)) == 0)
                .forEach(whole -> all.add((double) whole));
        double[] sorted = all.stream().mapToDouble(item -> item + 0.0).sorted().toArray();
        return (subject, row) -> Arrays.binarySearch(sorted, subject.doubleAt(row) + 0.0) >= 0;
    }

    /** An open hash table of row numbers from 1, so that a row's text is looked up as the bytes it is. */
    private Lookup texts() {
        TextColumn words = TextColumn.of(valuesOf(TEXT, String.class));
        Values known = Values.of(words);
        int[] slots = new int[4 * Integer.highestOneBit(words.size() + 1)];
        for (int word = 0; word < words.size(); word++) {
            slots[slotOf(known, word, known, slots)] = word + 1;
        }
        return (subject, row) -> slots[slotOf(subject, row, known, slots)] != 0;
    }

    private static int slotOf(Values texts, int row, Values known, int[] slots) {
        int last = slots.length - 1;
        int slot = (int) Hash.of(texts.bytes(), texts.start(row), texts.length(row)) & last;
        while (slots[slot] != 0
                && !(texts.length(row) == known.length(slots[slot] - 1)
                        && Utf8.holdsAt(texts, row, 0, known, slots[slot] - 1))) {
            slot = (slot + 1) & last;
        }
        return slot;
    }
}
