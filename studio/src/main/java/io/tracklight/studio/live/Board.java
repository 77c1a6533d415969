package io.tracklight.studio.live;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** A layer's latest states with their recent changes, which is all that followers read. Not thread-safe. */
final class Board {
    /** A follower further behind than this gets the latest states instead. */
    private static final long UPDATE_MILLIS = 5000;

    private static final long NOTICE_MILLIS = 60_000;

    /**
     * A feature has gone.
     *
     * @param afterUpdate the number of the last update before that
     */
    record Removal(String id, long afterUpdate, long at) {}

    record Notice(FenceEvent event, long at) {}

    final Roster roster = new Roster();
    final Tail<State> updates;
    final Tail<Removal> removals;
    final Tail<Notice> events;

    private final Allowance allowance;

    Board(Memory memory) {
        allowance = memory.states();
        updates = new Tail<>(state -> state.feature().weight(), memory.updates());
        removals = new Tail<>(removal -> 96 + 2L * removal.id().length(), memory.notices());
        events = new Tail<>(notice -> notice.event().weight(), memory.notices());
    }

    void put(Feature feature, long received) {
        long before = roster.weight();
        updates.add(roster.put(feature, updates.last() + 1, received));
        allowance.use(roster.weight() - before);
    }

    /** Removes the longest silent feature, and the next, while the condition holds. Returns how many went. */
    int removeWhile(Predicate<State> due, long now) {
        int count = 0;
        for (State oldest = roster.oldest(); oldest != null && due.test(oldest); oldest = roster.oldest()) {
            roster.remove(oldest);
            allowance.use(-oldest.feature().weight());
            removals.add(new Removal(oldest.feature().id(), updates.last(), now));
            count++;
        }
        return count;
    }

    void forgetOldChanges(long now) {
        updates.dropWhile(state -> now - state.received() > UPDATE_MILLIS);
        removals.dropWhile(removal -> now - removal.at() > NOTICE_MILLIS);
        events.dropWhile(notice -> now - notice.at() > NOTICE_MILLIS);
    }

    /** Gives all memory back, after showing each state, the longest silent first. */
    void clear(Consumer<State> last) {
        updates.dropWhile(all -> true);
        events.dropWhile(all -> true);
        removeWhile(
                state -> {
                    last.accept(state);
                    return true;
                },
                0);
        removals.dropWhile(all -> true);
    }
}
