package io.tracklight.studio;

import io.javalin.config.RoutesConfig;
import io.tracklight.studio.dataflow.DataFlowRoutes;
import io.tracklight.studio.folder.Workspace;
import io.tracklight.studio.history.History;
import io.tracklight.studio.history.HistoryRoutes;
import io.tracklight.studio.history.Retention;
import io.tracklight.studio.live.LayerRoutes;
import io.tracklight.studio.live.Layers;
import io.tracklight.studio.live.Pump;
import io.tracklight.studio.ogc.OgcRoutes;
import io.tracklight.studio.web.Routes;
import java.io.Closeable;
import java.io.IOException;

/** The live layers with their history, and every way in and out of them. */
final class LiveLayers implements Routes, Closeable {
    private final History history;
    private final Layers layers;
    private final Pump pump;

    LiveLayers(Workspace workspace, Retention retention) throws IOException {
        long heap = Runtime.getRuntime().maxMemory();
        history = new History(
                workspace.data().resolve("history.sqlite"),
                retention,
                Math.min(heap / 12, 256 << 20),
                System::currentTimeMillis);
        try {
            layers = new Layers(workspace.store(), history, heap, System::currentTimeMillis);
        } catch (IOException e) {
            history.close();
            throw e;
        }
        pump = new Pump(heap);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        new LayerRoutes(layers, pump).addTo(routes);
        new DataFlowRoutes(layers, pump).addTo(routes);
        new OgcRoutes(layers).addTo(routes);
        new HistoryRoutes(layers, history).addTo(routes);
    }

    @Override
    public void close() throws IOException {
        try (history;
                layers) {
            pump.close();
        }
    }
}
