package io.tracklight.studio.dataflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.studio.live.Area;
import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.Follower;
import io.tracklight.studio.live.Place;
import io.tracklight.studio.live.Projection;
import io.tracklight.studio.live.Pump;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends one DataFlow subscriber the features that pass its filter, one to a message. */
final class Subscriber implements Pump.Source {
    private static final long PAUSE_MILLIS = 20;

    /** SuperMap's client sends its filter at once. One that has sent none by now wants everything. */
    private static final long FILTER_WAIT_NANOS = 1_000_000_000;

    private final Follower follower;
    private final long connected = System.nanoTime();
    private final AtomicReference<@Nullable Filter> wanted = new AtomicReference<>();
    private @Nullable Filter inForce;

    Subscriber(Follower follower) {
        this.follower = follower;
    }

    /** For any thread. */
    void change(Filter filter) {
        wanted.set(filter);
    }

    @Override
    public long turn(Consumer<ByteBuffer> out) throws IOException {
        Filter changed = wanted.getAndSet(null);
        if (changed != null) {
            if (inForce != null && !inForce.echo().equals(changed.echo())) {
                follower.rewind();
            }
            inForce = changed;
        } else if (inForce == null) {
            if (System.nanoTime() - connected < FILTER_WAIT_NANOS) {
                return PAUSE_MILLIS;
            }
            inForce = Filter.NONE;
        }
        Follower.Step step = follower.next();
        if (changed != null) {
            out.accept(ByteBuffer.wrap(changed.echo().getBytes(UTF_8)));
        }
        send(step, inForce, out);
        return step.more() ? 0 : PAUSE_MILLIS;
    }

    private static void send(Follower.Step step, Filter filter, Consumer<ByteBuffer> out) throws IOException {
        int epsg = Objects.requireNonNullElse(filter.epsg(), step.epsg());
        boolean moves = epsg != step.epsg();
        Projection projection = Projection.between(Projection.WGS84, moves ? epsg : Projection.WGS84);
        Area area = filter.area();
        for (Feature feature : step.features()) {
            Place place = moves ? projection.apply(feature.place()) : feature.given();
            if (area == null || area.touches(place)) {
                boolean asItCame = !moves && filter.excluded().isEmpty();
                out.accept(ByteBuffer.wrap(
                        asItCame ? feature.text() : Rewriter.rewrite(feature, filter.excluded(), place)));
            }
        }
    }
}
