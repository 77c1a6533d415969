package io.tracklight.operators.fence.index;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The fences that each row of a batch is in, by ascending number. An index fills it; each thread keeps its own and uses
 * it again, so that a look-up allocates nothing.
 */
public final class Hits {
    /** Row i has place i for a sole fence, which is the usual case. Longer lists follow those places. */
    int[] fences = new int[0];

    int[] starts = new int[0];
    int[] counts = new int[0];
    private int size;
    private int lastAdded;

    // Room for PointIndex to work in.
    int[] latticeX = new int[0];
    int[] latticeY = new int[0];
    int[] cells = new int[0];
    int[] shifts = new int[0];
    int[] pending = new int[0];
    /** Keeps the compiler from dropping loads that only warm the cache. */
    long warmed;

    /** Holds each row's fences from its {@link #start}, until the next look-up. */
    public int[] fences() {
        return fences;
    }

    public int start(int row) {
        return starts[row];
    }

    public int count(int row) {
        return counts[row];
    }

    /** Takes fences off the lists of the first rows. They are numbered through, row by row. */
    public void drop(int rows, BitSet dropped) {
        int number = 0;
        for (int row = 0; row < rows; row++) {
            int kept = 0;
            for (int i = 0; i < counts[row]; i++) {
                fences[starts[row] + kept] = fences[starts[row] + i];
                kept += dropped.get(number++) ? 0 : 1;
            }
            counts[row] = kept;
        }
    }

    void reset(int rows) {
        if (starts.length < rows) {
            fences = new int[2 * rows];
            starts = new int[rows];
            counts = new int[rows];
            latticeX = new int[rows];
            latticeY = new int[rows];
            cells = new int[rows];
            shifts = new int[rows];
            pending = new int[rows];
        }
        size = rows;
    }

    /** Starts the row's list anew, for {@link #add}. */
    void open(int row) {
        starts[row] = size;
        counts[row] = 0;
        lastAdded = -1;
    }

    /**
     * Adds to the list that was opened last. A fence that comes again, for another of its polygons, counts once.
     *
     * @param hit 1, or 0 to add nothing: that spares the caller a branch which cannot be predicted
     */
    void add(int row, int fence, int hit) {
        if (size == fences.length) {
            fences = Arrays.copyOf(fences, 2 * size);
        }
        int added = hit & Integer.signum(fence - lastAdded);
        fences[size] = fence;
        size += added;
        counts[row] += added;
        lastAdded += added * (fence - lastAdded);
    }
}
