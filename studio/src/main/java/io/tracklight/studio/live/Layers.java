package io.tracklight.studio.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.connector.websocket.LayerProtocol;
import io.tracklight.node.Causes;
import io.tracklight.store.Store;
import io.tracklight.studio.web.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All live layers. Safe for any thread. */
public final class Layers implements Closeable {
    static final int MOST = 200;

    private static final Logger LOG = LoggerFactory.getLogger(Layers.class);
    private static final long TIDY_MILLIS = 500;

    private final Map<String, Layer> byName = new ConcurrentSkipListMap<>();
    private final LayerFile file;
    private final Memory memory;
    private final Recorder recorder;
    private final LongSupplier clock;
    private final ScheduledExecutorService tidier = Executors.newSingleThreadScheduledExecutor(Pump.threads("layers"));
    private boolean saveFails;

    /**
     * Opens the layers that the store names.
     *
     * @param heap the layers hold less than half of this many bytes
     * @param clock gives epoch milliseconds
     */
    public Layers(Store store, Recorder recorder, long heap, LongSupplier clock) throws IOException {
        this.recorder = recorder;
        this.clock = clock;
        memory = Memory.within(heap);
        file = new LayerFile(store);
        file.load().forEach((name, stored) -> byName.put(name, new Layer(name, stored, memory, recorder, clock)));
        var unused = tidier.scheduleWithFixedDelay(this::tidy, TIDY_MILLIS, TIDY_MILLIS, TimeUnit.MILLISECONDS);
    }

    public Optional<Layer> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Refuses a name that no layer has. */
    public Layer get(String name) {
        return find(name)
                .orElseThrow(() ->
                        new Refusal(404, "There is no layer `" + name + "`. One appears at its first broadcast."));
    }

    /** In the order of their names. */
    public List<Layer> all() {
        return List.copyOf(byName.values());
    }

    /** Makes the layer if need be, or refuses to. */
    public Layer open(String name) {
        Layer layer = byName.get(name);
        return layer != null ? layer : make(name);
    }

    private synchronized Layer make(String name) {
        if (!LayerProtocol.isName(name)) {
            throw new Refusal(400, "A layer's name has " + LayerProtocol.NAME_RULE + ".");
        } else if (!byName.containsKey(name) && byName.size() >= MOST) {
            throw new Refusal(409, "The studio has " + MOST + " layers, which is its limit. Delete one.");
        }
        return byName.computeIfAbsent(name, same -> new Layer(name, Layer.Stored.NEW, memory, recorder, clock));
    }

    /** Takes one message. Where memory runs short, the largest layer gives way. */
    public void broadcast(Layer layer, String message) {
        Intake.take(layer, message);
        while (memory.states().isExceeded()) {
            all().stream()
                    .max(Comparator.comparingLong(Layer::weight))
                    .ifPresent(largest -> largest.evict(
                            memory.states().excess() + memory.states().bytes() / 256));
        }
    }

    /** Changes the settings that the JSON object names, even before the layer's first broadcast. */
    Layer choose(String name, JsonNode changes) throws IOException {
        try {
            LayerSettings.NONE.with(changes);
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, e.getMessage() + ".");
        }
        Layer layer = open(name);
        layer.choose(changes);
        save();
        return layer;
    }

    /** With its settings and its history. */
    synchronized void delete(String name) throws IOException {
        get(name).delete();
        recorder.forget(name);
        byName.remove(name);
        save();
    }

    private synchronized void save() throws IOException {
        Map<String, Layer.Stored> stored = new TreeMap<>();
        byName.forEach((name, layer) -> stored.put(name, layer.stored()));
        file.save(stored);
    }

    synchronized void tidy() {
        byName.values().forEach(Layer::tidy);
        try {
            save();
            saveFails = false;
        } catch (IOException e) {
            if (!saveFails) {
                LOG.warn("the layers' settings cannot be saved: {}", Causes.of(e));
            }
            saveFails = true;
        }
    }

    @Override
    public void close() throws IOException {
        tidier.shutdown();
        save();
    }
}
