package io.tracklight.studio.live;

import io.tracklight.state.store.FolderStore;
import io.tracklight.studio.Wire;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Layers with no server and no history, on a clock that the test moves. */
final class Bench implements Recorder, AutoCloseable {
    final AtomicLong now = new AtomicLong(1_700_000_000_000L);
    final Layers layers;

    Bench(Path folder, long heap) throws IOException {
        layers = new Layers(new FolderStore(folder), this, heap, now::get);
    }

    void send(String layer, String properties) {
        broadcast(layer, Wire.point(1, 1, properties));
    }

    void broadcast(String layer, String message) {
        layers.broadcast(layers.open(layer), message);
    }

    void choose(String layer, String settings) throws IOException {
        layers.choose(layer, WebServer.JSON.readTree(settings.replace('\'', '"')));
    }

    void pass(int seconds) {
        now.addAndGet(1000L * seconds);
        layers.tidy();
    }

    Summary summary(String layer) {
        return layers.get(layer).summary();
    }

    List<Feature> features(String name) {
        List<Feature> features = new ArrayList<>();
        Layer layer = layers.get(name);
        layer.scan(0, layer.lastBirth(), null, state -> features.add(state.feature()));
        return features;
    }

    @Override
    public void record(String layer, Feature feature, int epsg) {}

    @Override
    public void record(String layer, FenceEvent event) {}

    @Override
    public long skipped(String layer) {
        return 0;
    }

    @Override
    public void forget(String layer) {}

    @Override
    public void close() throws IOException {
        layers.close();
    }
}
