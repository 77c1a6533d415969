package io.tracklight.operators.tracks;

import io.tracklight.data.Hash;
import io.tracklight.geo.Spot;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the movers near a mover. Its cells are cubes in space, so it has no seam and no poles. */
final class MoverGrid {
    /** A search then looks into about three cells. */
    private static final double CELL_IN_REACHES = 4;

    private final double reach;
    private final double cellsInAMetre;
    /** Each is the head of a list of the movers in the cells that hash to it. */
    private @Nullable Mover[] buckets = new Mover[64];

    private int size;

    MoverGrid(double metres) {
        // Rounding must not hide a mover at exactly that distance.
        reach = metres + 1e-6;
        cellsInAMetre = 1 / (CELL_IN_REACHES * reach);
    }

    /** Adds the mover, or follows it to where it is now. */
    void place(Mover mover) {
        long cell = cell(mover, index(mover.spot.x()), index(mover.spot.y()), index(mover.spot.z()));
        if (mover.inGrid) {
            if (mover.cell == cell) {
                return;
            }
            remove(mover);
        }
        if (++size > buckets.length / 4) {
            grow();
        }
        mover.cell = cell;
        mover.inGrid = true;
        link(mover);
    }

    void remove(Mover mover) {
        if (mover.previous == null) {
            buckets[bucket(mover.cell)] = mover.next;
        } else {
            mover.previous.next = mover.next;
        }
        if (mover.next != null) {
            mover.next.previous = mover.previous;
        }
        mover.inGrid = false;
        size--;
    }

    /** Gives the mover with each other of its group whose straight line to it is within reach. */
    void forEachNear(Mover mover, BiConsumer<Mover, Mover> action) {
        Spot spot = mover.spot;
        long lastX = index(spot.x() + reach);
        long firstY = index(spot.y() - reach);
        long lastY = index(spot.y() + reach);
        long firstZ = index(spot.z() - reach);
        long lastZ = index(spot.z() + reach);
        for (long x = index(spot.x() - reach); x <= lastX; x++) {
            for (long y = firstY; y <= lastY; y++) {
                for (long z = firstZ; z <= lastZ; z++) {
                    searchCell(cell(mover, x, y, z), mover, action);
                }
            }
        }
    }

    private void searchCell(long cell, Mover mover, BiConsumer<Mover, Mover> action) {
        for (Mover other = buckets[bucket(cell)]; other != null; other = other.next) {
            if (other.cell == cell
                    && other.slot != mover.slot
                    && mover.spot.chordSquared(other.spot) <= reach * reach
                    && Arrays.equals(mover.group, other.group)) {
                action.accept(mover, other);
            }
        }
    }

    private long index(double metres) {
        return (long) Math.floor(metres * cellsInAMetre);
    }

    private static long cell(Mover mover, long x, long y, long z) {
        return Hash.combine(mover.groupHash + x, y * 0xD6E8FEB86659FD93L + z);
    }

    private int bucket(long cell) {
        return (int) cell & (buckets.length - 1);
    }

    private void link(Mover mover) {
        int bucket = bucket(mover.cell);
        mover.previous = null;
        mover.next = buckets[bucket];
        if (mover.next != null) {
            mover.next.previous = mover;
        }
        buckets[bucket] = mover;
    }

    private void grow() {
        @Nullable Mover[] old = buckets;
        buckets = new Mover[2 * old.length];
        for (Mover head : old) {
            for (Mover mover = head; mover != null; ) {
                Mover next = mover.next;
                link(mover);
                mover = next;
            }
        }
    }
}
