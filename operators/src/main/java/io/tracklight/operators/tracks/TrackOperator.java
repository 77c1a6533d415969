package io.tracklight.operators.tracks;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.Operator;
import io.tracklight.node.Stateful;

/** One task of a node that keeps {@link Tracks}. */
abstract class TrackOperator implements Operator, Stateful {
    final Tracks tracks;

    TrackOperator(Tracks tracks) {
        this.tracks = tracks;
    }

    @Override
    public void advance(long watermark, Output out) {
        tracks.forgetSilent(watermark);
    }

    @Override
    public void saveHeader(Bytes header) {
        tracks.saveHeader(header);
    }

    @Override
    public void saveEntries(Entries entries) {
        tracks.saveEntries(entries, (slot, value) -> {});
    }

    @Override
    public Loader restore(BytesReader header) {
        return tracks.restore(header)::read;
    }
}
