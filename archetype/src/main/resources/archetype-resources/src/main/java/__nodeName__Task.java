package ${package};

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Operator;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import java.util.function.Function;

/** One task of the node. All records of an object reach the same task, in order and on one thread. */
final class ${nodeName}Task implements Operator, Stateful {
    /** Raise it when you change what is saved. */
    private static final int VERSION = 1;

    private final int idColumn;
    private final int valueColumn;

    /** One word for each object: the bits of its peak, which is NaN until it has had a value. */
    private final KeyTable peaks = new KeyTable(1);

    ${nodeName}Task(int idColumn, int valueColumn) {
        this.idColumn = idColumn;
        this.valueColumn = valueColumn;
    }

    @Override
    public void process(Batch batch, Output out) {
        TextColumn ids = Keys.of(batch, idColumn);
        DoubleColumn.Builder added = new DoubleColumn.Builder(batch.size());
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (Admission.hasId(batch, ids, row, out)) {
                int slot = slotOf(ids, row);
                double peak = Double.longBitsToDouble(peaks.get(slot, 0));
                if (batch.column(valueColumn).get(row) instanceof Number value) {
                    peak = Double.isNaN(peak) ? value.doubleValue() : Math.max(peak, value.doubleValue());
                    peaks.set(slot, 0, Double.doubleToLongBits(peak));
                }
                added.setValue(count, Double.isNaN(peak) ? null : peak);
                kept[count++] = row;
            }
        }
        out.emit(batch.select(kept, count).append(added.build(count)));
    }

    private int slotOf(TextColumn ids, int row) {
        int known = peaks.size();
        int slot = peaks.add(ids.bytes(), ids.start(row), ids.length(row));
        if (peaks.size() > known) {
            peaks.set(slot, 0, Double.doubleToLongBits(Double.NaN));
        }
        return slot;
    }

    @Override
    public void saveHeader(Bytes header) {
        header.appendInt(VERSION);
    }

    @Override
    public void saveEntries(Entries entries) {
        peaks.save(entries, (slot, value) -> value.appendLong(peaks.get(slot, 0)));
    }

    @Override
    public Loader restore(BytesReader header) {
        StoredVersion.check(header, VERSION, "peak");
        return (key, from, length, value) -> peaks.set(peaks.add(key, from, length), 0, value.readLong());
    }

    /** Puts saved entries into words, for {@code tracklight state}. */
    static Function<BytesReader, String> describe(BytesReader header) {
        StoredVersion.check(header, VERSION, "peak");
        return value -> "peak " + Double.longBitsToDouble(value.readLong());
    }
}
