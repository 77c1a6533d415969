package io.tracklight.studio.live;

import io.tracklight.data.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Sends a layer's changes to a page, or to the Java client, which asks for each further message. */
final class Watch implements Pump.Source {
    private static final long PERIOD_MILLIS = 200;
    private static final long LOOK_MILLIS = 20;
    private static final long MESSAGE_BYTES = 1 << 20;
    private static final int NOTICE_BYTES = 128;

    private final Layers layers;
    private final String name;
    private final Follower follower;
    private final boolean everyUpdate;
    private final AtomicBoolean asked = new AtomicBoolean(true);
    private long fencesEdition = -1;

    /** Unless {@code everyUpdate} is set, a message has only the last state of each feature. */
    Watch(Layers layers, String name, boolean everyUpdate) {
        this.layers = layers;
        this.name = name;
        this.everyUpdate = everyUpdate;
        follower = new Follower(layers, name, true);
    }

    void askForNext() {
        asked.set(true);
    }

    @Override
    public long turn(Consumer<ByteBuffer> out) {
        if (!asked.get()) {
            return LOOK_MILLIS;
        }
        Changes changes = new Changes();
        boolean more = true;
        // The count of steps is bounded too, as a sweep may find nothing for a long way.
        for (int steps = 0; more && changes.bytes < MESSAGE_BYTES && steps < 64; steps++) {
            Follower.Step step = follower.next();
            changes.add(step);
            more = step.more();
        }
        long edition = layers.find(name).map(layer -> layer.fences().edition()).orElse(0L);
        if (changes.reset || changes.bytes > 0 || edition != fencesEdition) {
            fencesEdition = edition;
            asked.set(false);
            Bytes message =
                    changes.write().raw(",\"fences\":").number(edition).raw("}").bytes();
            out.accept(ByteBuffer.wrap(message.array(), 0, message.size()));
        }
        return more ? 0 : everyUpdate ? LOOK_MILLIS : PERIOD_MILLIS;
    }

    private final class Changes {
        private final Map<Object, Feature> features = new LinkedHashMap<>();
        private final Set<String> removed = new LinkedHashSet<>();
        private final List<FenceEvent> events = new ArrayList<>();
        private boolean reset;
        private long bytes;

        void add(Follower.Step step) {
            if (step.reset()) {
                reset = true;
                features.clear();
                removed.clear();
            }
            for (Feature feature : step.features()) {
                removed.remove(feature.id());
                Feature replaced = features.put(everyUpdate ? features.size() : feature.id(), feature);
                bytes += feature.text().length - (replaced == null ? 0 : replaced.text().length);
            }
            step.removed().forEach(features::remove);
            removed.addAll(step.removed());
            events.addAll(step.events());
            bytes +=
                    (long) NOTICE_BYTES * (step.removed().size() + step.events().size());
        }

        JsonText write() {
            JsonText out = new JsonText().raw("{\"reset\":").value(reset).raw(",\"features\":[");
            features.values().forEach(feature -> feature.write(out.next()));
            out.raw("],\"removed\":").value(List.copyOf(removed)).raw(",\"events\":[");
            events.forEach(event -> event.write(out.next()));
            return out.raw("]");
        }
    }
}
