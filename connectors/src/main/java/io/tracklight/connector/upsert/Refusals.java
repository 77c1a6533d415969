package io.tracklight.connector.upsert;

import io.tracklight.data.Batch;
import io.tracklight.node.Rejects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Holds dead letters back until the rest of their batch is written, so that sending it again does not repeat them. */
public final class Refusals implements Rejects {
    private record Refusal(Batch batch, int row, String reason, String detail) {}

    private final List<Refusal> held = new ArrayList<>();

    @Override
    public void reject(Batch batch, int row, String reason, String detail) {
        held.add(new Refusal(batch, row, reason, detail));
    }

    public void passTo(Rejects rejects) {
        held.sort(Comparator.comparingInt(Refusal::row));
        held.forEach(refusal -> rejects.reject(refusal.batch, refusal.row, refusal.reason, refusal.detail));
    }
}
