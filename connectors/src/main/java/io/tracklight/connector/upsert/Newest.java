package io.tracklight.connector.upsert;

import io.tracklight.data.Batch;
import io.tracklight.data.Hash;
import io.tracklight.data.Keys;
import io.tracklight.data.Origins;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Rejects;
import io.tracklight.time.EventTimes;
import java.util.Arrays;
import java.util.BitSet;

/** The newest record of each feature in one batch; the others would be replaced at once, and need no write. */
public final class Newest {
    public static final int NO_ROW = -1;

    private final Batch batch;
    private final FeatureKey key;
    private final long history;
    private final EventTimes times;
    private final TextColumn ids;

    /** For each row, the one of its feature that arrived before it. */
    private final int[] earlier;

    /** For each row, its feature; and for each feature, the row that arrived last. */
    private final int[] features;

    private final int[] last;
    private final BitSet withdrawn = new BitSet();
    private int featureCount;

    /**
     * Rejects the records that cannot be put in order.
     *
     * @param longestId in bytes
     * @param history as {@link TaskContext#history} gives it
     */
    public Newest(Batch batch, FeatureKey key, int longestId, long history, Rejects rejects) {
        this.batch = batch;
        this.key = key;
        this.history = history;
        times = new EventTimes(key.schema());
        ids = Keys.of(batch, key.column());
        earlier = new int[batch.size()];
        features = new int[batch.size()];
        last = new int[batch.size()];
        KeyTable numbers = new KeyTable(1);
        for (int row = 0; row < batch.size(); row++) {
            if (!Admission.hasId(batch, ids, row, rejects)) {
                continue;
            }
            if (ids.length(row) > longestId) {
                rejects.reject(batch, row, "the ID is longer than " + longestId + " bytes", "");
            } else if (!times.has(batch, row)) {
                rejects.reject(batch, row, "no event time", "");
            } else if (times.admits(batch, row, rejects)) {
                int slot = numbers.add(ids.bytes(), ids.start(row), ids.length(row));
                if (numbers.size() > featureCount) {
                    numbers.set(slot, 0, featureCount);
                    last[featureCount++] = NO_ROW;
                }
                int feature = (int) numbers.get(slot, 0);
                features[row] = feature;
                earlier[row] = last[feature];
                last[feature] = row;
            }
        }
    }

    /** Each row's feature ID as text. */
    public TextColumn ids() {
        return ids;
    }

    /** One row for each feature. */
    public int[] rows() {
        int[] rows = new int[featureCount];
        Arrays.setAll(rows, this::newestOf);
        return rows;
    }

    /** The row to write in place of one that the destination has refused, or {@link #NO_ROW}. */
    public int insteadOf(int refused) {
        withdrawn.set(refused);
        return newestOf(features[refused]);
    }

    private int newestOf(int feature) {
        int newest = NO_ROW;
        for (int row = last[feature]; row != NO_ROW; row = earlier[row]) {
            if (!withdrawn.get(row) && (newest == NO_ROW || !stamp(newest).replaces(stamp(row)))) {
                newest = row;
            }
        }
        return newest;
    }

    public Stamp stamp(int row) {
        Origins origins = batch.origins();
        int origin = batch.origin(row);
        return new Stamp(
                key.isTimed() ? times.of(batch, row) : EventTimes.NEVER,
                Hash.combine(history, origins.sources()[origin].identity()),
                origins.places()[origin]);
    }
}
