package io.tracklight.operators.tracks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Which movers are near each other, and how that has changed. */
final class Pairs {
    /**
     * Two movers have met or parted.
     *
     * @param mover the one whose record tells of it
     * @param metres NaN where that one has fallen silent
     */
    record Change(Mover mover, Mover other, boolean met, double metres) {}

    private static final Comparator<Change> ORDER = Comparator.<Change>comparingLong(change -> change.mover.time)
            .thenComparing(Change::mover, Mover.ORDER)
            .thenComparing(Change::met)
            .thenComparing(Change::other, Mover.ORDER);

    private final double meetMetres;
    private final double partMetres;
    private final MoverGrid grid;
    private final BiConsumer<Mover, Mover> meeting = this::meet;
    private final List<Mover> moved = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private long search;

    Pairs(double meetMetres, double partMetres) {
        this.meetMetres = meetMetres;
        this.partMetres = partMetres;
        grid = new MoverGrid(meetMetres);
    }

    /** For a mover whose partners are known. */
    void restore(Mover mover) {
        grid.place(mover);
    }

    /** Takes note of a new position, which counts at the next {@link #settle}. */
    void move(Mover mover) {
        grid.place(mover);
        if (!mover.moved) {
            mover.moved = true;
            moved.add(mover);
        }
    }

    /** Judges the moves together, so that objects which report at the same time are compared at that time. */
    void settle(Consumer<Change> action) {
        settle(moved, action);
        moved.clear();
    }

    /** Leaves the other groups as they are, since which of them share a task must not matter. */
    void settleGroupOf(Mover member, Consumer<Change> action) {
        settle(
                moved.stream()
                        .filter(mover -> Arrays.equals(mover.group, member.group))
                        .toList(),
                action);
        moved.removeIf(mover -> !mover.moved);
    }

    private void settle(List<Mover> movers, Consumer<Change> action) {
        for (Mover mover : movers) {
            search++;
            for (int partner = mover.partners.size() - 1; partner >= 0; partner--) {
                Mover other = mover.partners.get(partner);
                other.search = search;
                double metres = mover.spot.metresTo(other.spot);
                if (metres > partMetres) {
                    mover.partners.remove(partner);
                    other.partners.remove(mover);
                    note(mover, other, false, metres);
                }
            }
            grid.forEachNear(mover, meeting);
        }
        movers.forEach(mover -> mover.moved = false);
        report(action);
    }

    private void meet(Mover mover, Mover other) {
        if (other.search != search) {
            double metres = mover.spot.metresTo(other.spot);
            if (metres <= meetMetres) {
                mover.partners.add(other);
                other.partners.add(mover);
                note(mover, other, true, metres);
            }
        }
    }

    private void note(Mover mover, Mover other, boolean met, double metres) {
        boolean swapped = other.moved && Mover.ORDER.compare(other, mover) < 0;
        changes.add(swapped ? new Change(other, mover, met, metres) : new Change(mover, other, met, metres));
    }

    /** Takes out movers that have fallen silent. Of two partners, the one that did so first tells of it. */
    void remove(List<Mover> silent, Consumer<Change> action) {
        silent.sort(Comparator.<Mover>comparingLong(mover -> mover.time).thenComparing(Mover.ORDER));
        for (Mover mover : silent) {
            grid.remove(mover);
            for (Mover other : mover.partners) {
                other.partners.remove(mover);
                changes.add(new Change(mover, other, false, Double.NaN));
            }
        }
        report(action);
    }

    private void report(Consumer<Change> action) {
        changes.sort(ORDER);
        changes.forEach(action);
        changes.clear();
    }
}
