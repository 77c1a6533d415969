package io.tracklight.studio.live;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reader's place in a layer, which need not exist yet. It gets the present states first. While it keeps up it gets
 * every update, in order. Once it has fallen behind it sweeps the layer for the latest state of each feature that has
 * changed, so that busy features cannot crowd quiet ones out. The layer keeps nothing for it. For one thread at a time.
 */
public final class Follower {
    /** One step takes about this much, which is all that a stalled reader holds on to. */
    private static final long STEP_BYTES = 512 << 10;

    private static final int STRETCH = 4096;
    private static final int MOST_NOTICES = 4096;

    /**
     * What has happened since the last step.
     *
     * @param reset all that came before is void
     * @param epsg the layer's CRS
     * @param removed the IDs that have gone, after the features
     * @param more whether the next step would find something at once
     */
    public record Step(
            boolean reset,
            int epsg,
            List<Feature> features,
            List<String> removed,
            List<FenceEvent> events,
            boolean more) {}

    private final Layers layers;
    private final String name;
    private final boolean wantsNotices;

    private @Nullable Board board;
    private boolean started;

    /** The last update that has been dealt with, or will be by the sweep. */
    private long position;

    private long removal;
    private long event;

    /** The sweep looks for updates after this one. */
    private long sweepSince;

    /** The last birth that the sweep has passed; it is done at {@link #sweepUntil}. */
    private long swept;

    private long sweepUntil;

    /** The sweep may have sent a later state than an update up to this one has. */
    private long overtaken;

    /** Features with no ID are not sent again up to this birth, as nothing tells a reader that it has them. */
    private long unkeyedSent;

    private long taken;

    /** Notices are removals and fence events. */
    public Follower(Layers layers, String name, boolean wantsNotices) {
        this.layers = layers;
        this.name = name;
        this.wantsNotices = wantsNotices;
    }

    /** Sends the present states again. */
    public void rewind() {
        layers.find(name)
                .ifPresent(layer -> layer.read(now -> {
                    if (now == board) {
                        unkeyedSent =
                                swept < sweepUntil ? Math.max(unkeyedSent, Math.max(sweepSince, swept)) : position;
                        sweep(now, 0);
                    }
                    return now;
                }));
    }

    public Step next() {
        Layer layer = layers.find(name).orElse(null);
        if (layer != null) {
            return layer.read(now -> step(now, layer.epsg()));
        }
        boolean reset = board != null || !started;
        board = null;
        started = true;
        return new Step(reset, Projection.WGS84, List.of(), List.of(), List.of(), false);
    }

    private Step step(Board now, int epsg) {
        boolean reset = now != board || (wantsNotices && removal < now.removals.dropped());
        if (reset) {
            // A board that has appeared since the reader came has no past to it.
            boolean isNew = started && now != board;
            event = now == board ? event : isNew ? 0 : now.events.last();
            removal = now.removals.last();
            board = now;
            started = true;
            unkeyedSent = position = swept = sweepUntil = overtaken = 0;
            if (!isNew) {
                sweep(now, 0);
            }
        }
        if (swept == sweepUntil && position < now.updates.dropped()) {
            sweep(now, position);
        }
        List<Feature> features = new ArrayList<>();
        taken = 0;
        if (swept < sweepUntil) {
            swept = now.roster.visit(swept, sweepUntil, null, STRETCH, state -> !isDue(state) || take(state, features));
            overtaken = now.updates.last();
        } else {
            follow(now, features);
        }
        List<String> removed = wantsNotices ? removed(now) : List.of();
        List<FenceEvent> events = wantsNotices ? events(now) : List.of();
        boolean more = swept < sweepUntil
                || position < now.updates.last()
                || (wantsNotices && (removal < now.removals.last() || event < now.events.last()));
        return new Step(reset, epsg, features, removed, events, more);
    }

    private void sweep(Board now, long since) {
        sweepSince = since;
        swept = 0;
        sweepUntil = position = now.updates.last();
    }

    private boolean isDue(State state) {
        return state.update() > sweepSince
                && (state.birth() > unkeyedSent || state.feature().keyed());
    }

    @SuppressWarnings("ReferenceEquality")
    private void follow(Board now, List<Feature> features) {
        for (int left = STRETCH; left > 0 && position < now.updates.last(); left--) {
            State state = now.updates.get(++position);
            boolean stale =
                    position <= overtaken && now.roster.get(state.feature().id()) != state;
            if (!stale && !take(state, features)) {
                return;
            }
        }
    }

    /** False once the step is full. */
    private boolean take(State state, List<Feature> features) {
        features.add(state.feature());
        taken += state.feature().text().length;
        return taken < STEP_BYTES;
    }

    /** A removal waits for the updates before it, and is void once its ID is back. */
    private List<String> removed(Board now) {
        List<String> ids = new ArrayList<>();
        while (ids.size() < MOST_NOTICES
                && removal < now.removals.last()
                && now.removals.get(removal + 1).afterUpdate() <= position) {
            String id = now.removals.get(++removal).id();
            if (now.roster.get(id) == null) {
                ids.add(id);
            }
        }
        return ids;
    }

    private List<FenceEvent> events(Board now) {
        List<FenceEvent> events = new ArrayList<>();
        for (event = Math.max(event, now.events.dropped());
                events.size() < MOST_NOTICES && event < now.events.last(); ) {
            events.add(now.events.get(++event).event());
        }
        return events;
    }
}
