package io.tracklight.operators.windows;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.Deadlines;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Operator;
import io.tracklight.node.Rejects;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import io.tracklight.operators.tracks.AddedFields;
import io.tracklight.time.EventTimes;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One task of a {@link TrendMapper}. */
final class TrendWatch implements Operator, Stateful {
    static final List<String> WORDS = List.of("RISE", "FALL", "STEADY");

    private static final int VERSION = 1;
    private static final int RISE = 0;
    private static final int FALL = 1;
    private static final int STEADY = 2;
    private static final int UNKNOWN = 3;
    private static final TextColumn TRENDS = TextColumn.of(
            Stream.concat(WORDS.stream(), Stream.of((String) null)).toList());

    /** Lets 1.1 to 1.21 count as 10%, which in binary it falls just short of. */
    private static final double ROUNDING = 1 - 1e-12;

    record Rule(int column, String fieldName, double percent, long within) {}

    /** The highs are the lows of the negated values. */
    private record History(Lows lows, Lows highs) {}

    private final Rule rule;
    private final GroupKey key;
    private final EventTimes times;
    private final AddedFields fields;
    private final KeyTable table = new KeyTable(0);
    private final Deadlines expiry = new Deadlines();
    private @Nullable History[] histories = new History[16];

    TrendWatch(Rule rule, GroupKey key, EventTimes times, AddedFields fields) {
        this.rule = rule;
        this.key = key;
        this.times = times;
        this.fields = fields;
    }

    @Override
    public void process(Batch batch, Output out) {
        TextColumn keys = key.of(batch);
        double[] values = DoubleColumn.of(batch.column(rule.column)).values();
        int[] slots = new int[batch.size()];
        table.find(keys, slots);
        int[] rows = new int[slots.length];
        int[] trends = new int[slots.length];
        double[] changes = new double[slots.length];
        int count = 0;
        for (int row = 0; row < slots.length; row++) {
            changes[count] = Double.NaN;
            if (Double.isNaN(values[row])) {
                trends[count] = UNKNOWN;
                rows[count++] = row;
            } else if (Admission.hasTime(times, batch, row, out)) {
                History history = record(batch, row, keys, slots[row], values[row], out);
                if (history != null) {
                    trends[count] = judge(history, values[row], changes, count);
                    rows[count++] = row;
                }
            }
        }
        out.emit(fields.append(
                key.asSent(batch).select(rows, count), TRENDS.select(trends, count), new DoubleColumn(changes, count)));
    }

    /** The key's history up to and with that value; null if the record is rejected. */
    private @Nullable History record(Batch batch, int row, TextColumn keys, int found, double value, Rejects rejects) {
        long time = times.of(batch, row);
        if (time + rule.within < batch.watermark(row)) {
            Lateness.reject(batch, row, time, batch.watermark(row), rejects);
            return null;
        }
        int slot = GroupKey.slot(table, keys, row, found);
        History history = slot < histories.length ? histories[slot] : null;
        if (history == null) {
            history = new History(new Lows(), new Lows());
        } else if (time < history.lows.latestTime()) {
            Lateness.reject(batch, row, time, history.lows.latestTime(), rejects);
            return null;
        }
        history.lows.add(time, value);
        history.highs.add(time, -value);
        history.lows.forgetBefore(time - rule.within);
        history.highs.forgetBefore(time - rule.within);
        keep(slot, history);
        return history;
    }

    private void keep(int slot, History history) {
        if (slot >= histories.length) {
            histories = Arrays.copyOf(histories, 2 * slot);
        }
        if (histories[slot] == null) {
            histories[slot] = history;
        }
        // By then no record that is not late can look back to it, so forgetting changes no output.
        expiry.set(slot, history.lows.latestTime() + 2 * rule.within);
    }

    private int judge(History history, double value, double[] changes, int at) {
        double rise = percentAbove(history.lows.lowest(), value);
        double fall = percentAbove(history.highs.lowest(), -value);
        boolean rose = rise >= rule.percent * ROUNDING;
        boolean fell = fall >= rule.percent * ROUNDING;
        if (!rose && !fell) {
            return STEADY;
        }
        boolean up = rose && (!fell || history.lows.lowestTime() >= history.highs.lowestTime());
        double change = up ? rise : -fall;
        changes[at] = Double.isFinite(change) ? change : Double.NaN;
        return up ? RISE : FALL;
    }

    private static double percentAbove(double low, double value) {
        return 100 * (value - low) / Math.abs(low);
    }

    @Override
    public void advance(long watermark, Output out) {
        for (int slot = expiry.takeBefore(watermark); slot != KeyTable.ABSENT; slot = expiry.takeBefore(watermark)) {
            histories[slot] = null;
            table.remove(slot);
        }
    }

    @Override
    public void saveHeader(Bytes header) {
        header.appendInt(VERSION);
        header.appendText(rule.fieldName);
    }

    @Override
    public void saveEntries(Entries entries) {
        table.save(entries, (slot, value) -> {
            History history = requireNonNull(histories[slot]);
            history.lows.save(value);
            history.highs.save(value);
        });
    }

    /** The values of another field are no baseline, so they are dropped. */
    @Override
    public Loader restore(BytesReader header) {
        boolean sameField = watchedField(header).equals(rule.fieldName);
        return (name, from, length, value) -> {
            if (sameField) {
                keep(table.add(name, from, length), new History(Lows.read(value), Lows.read(value)));
            }
        };
    }

    private static String watchedField(BytesReader header) {
        return StoredVersion.check(header, VERSION, "trend").readText();
    }

    static Function<BytesReader, String> describer(BytesReader header) {
        String field = watchedField(header);
        return value -> field + " between " + Lows.read(value).lowest() + " and "
                + -Lows.read(value).lowest();
    }
}
