package io.tracklight.studio;

import io.javalin.Javalin;
import io.tracklight.node.StudioLink;
import io.tracklight.studio.access.Access;
import io.tracklight.studio.access.Tokens;
import io.tracklight.studio.dashboards.DashboardRoutes;
import io.tracklight.studio.editor.EditorRoutes;
import io.tracklight.studio.folder.FileRoutes;
import io.tracklight.studio.folder.Workspace;
import io.tracklight.studio.inbox.InboxRoutes;
import io.tracklight.studio.runs.Runs;
import io.tracklight.studio.web.Assets;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A running studio. */
public final class Studio implements Closeable {
    /** The last one that was opened comes first. */
    private final Deque<Closeable> opened = new ArrayDeque<>();

    private final Access access;
    private final Runs runs;
    private final int port;

    /** What the user can mend, such as a port that is taken, is an {@link IOException}. */
    public Studio(StudioOptions options) throws IOException {
        try {
            Workspace workspace = own(new Workspace(options.folder()));
            access = new Access(Tokens.keptIn(workspace.store()), options.bind(), options.hosts());

            List<Routes> features = new ArrayList<>();
            features.add(access);
            features.add(new Assets());
            features.add(new FileRoutes(workspace));
            features.add(own(new LiveLayers(workspace, options.history())));
            features.add(new EditorRoutes(workspace));

            Runs.Launcher launcher = new Runs.Launcher(options.command(), options.runOptions());
            runs = new Runs(workspace, launcher, this::address, access.tokens().broadcast());
            features.add(runs);
            features.add(new DashboardRoutes(workspace.store(), access));
            features.add(own(new InboxRoutes(workspace.data())));

            Javalin server = WebServer.start(options.bind(), options.port(), features);
            own(server::stop);
            // Runs stop first, while the server still takes what they have in flight.
            own(runs);
            port = server.port();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private <T extends Closeable> T own(T resource) {
        opened.push(resource);
        return resource;
    }

    /** Where programs on this machine reach it, with no slash at the end. */
    public URI address() {
        return access.address(port);
    }

    public Tokens tokens() {
        return access.tokens();
    }

    /** What opens the pages, with the right to edit and run. */
    public URI link() {
        return URI.create(address() + "/?token=" + tokens().owner());
    }

    /** What a run of that model needs to send its layers, notifications and figures here. */
    public StudioLink linkFor(String model) {
        return runs.linkFor(model);
    }

    @Override
    public void close() throws IOException {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
