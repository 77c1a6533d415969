package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.KeyTable;
import io.tracklight.model.Settings;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import io.tracklight.operators.tracks.AddedFields;
import io.tracklight.operators.tracks.AddedFields.Named;
import io.tracklight.time.Timing;
import java.util.List;

/** Numbers the records of each key. */
public final class CountMapper implements OperatorType {
    private static final int VERSION = 1;

    private static final List<Named> FIELDS =
            List.of(Named.usual("countFieldName", "count", FieldType.INT64, "The field for the count."));

    private static final Spec SPEC = new Spec(
            "CountMapper",
            "map",
            "Adds a running count of the records with the same key.",
            """
            A key's first record gets 1. The count is right at any parallelism, and goes on after a restart. Records \
            are numbered as they arrive, or in time order where `metadata` gives `allowedLateness`.

            A key is never forgotten, and takes about 35 bytes. `WindowMapper` counts by period.
            """,
            AddedFields.keys(FIELDS, GroupKey.FIELDS));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        GroupKey key = new GroupKey(settings, input, context);
        StateSpec.Describer describer = header -> {
            StoredVersion.check(header, VERSION, "count");
            return value -> "count " + value.readLong();
        };
        return Timing.perKey(input, false)
                .apply(key.plan(fields.output(), describer, task -> new Counter(key, fields)), input);
    }

    private static final class Counter implements Operator, Stateful {
        private final GroupKey key;
        private final AddedFields fields;
        private final KeyTable table = new KeyTable(1);

        Counter(GroupKey key, AddedFields fields) {
            this.key = key;
            this.fields = fields;
        }

        @Override
        public void process(Batch batch, Output out) {
            TextColumn keys = key.of(batch);
            int[] slots = new int[batch.size()];
            table.find(keys, slots);
            long[] counts = new long[slots.length];
            for (int row = 0; row < slots.length; row++) {
                int slot = GroupKey.slot(table, keys, row, slots[row]);
                counts[row] = table.get(slot, 0) + 1;
                table.set(slot, 0, counts[row]);
            }
            out.emit(fields.append(key.asSent(batch), new LongColumn(counts, null, counts.length)));
        }

        @Override
        public void saveHeader(Bytes header) {
            header.appendInt(VERSION);
        }

        @Override
        public void saveEntries(Entries entries) {
            table.save(entries, (slot, value) -> value.appendLong(table.get(slot, 0)));
        }

        @Override
        public Loader restore(BytesReader header) {
            StoredVersion.check(header, VERSION, "count");
            return (name, from, length, value) -> table.set(table.add(name, from, length), 0, value.readLong());
        }
    }
}
