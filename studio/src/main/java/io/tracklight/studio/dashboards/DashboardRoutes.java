package io.tracklight.studio.dashboards;

import static io.tracklight.studio.web.WebServer.JSON;
import static io.tracklight.studio.web.WebServer.required;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.store.Store;
import io.tracklight.studio.access.Access;
import io.tracklight.studio.access.Grant;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets the owner make and share dashboards, and the holder of a link read one and its layers. */
public final class DashboardRoutes implements Routes {
    private static final String ALL = "/api/dashboards";
    private static final String ONE = ALL + "/{id}";

    private final Shelf shelf;

    record Save(@Nullable Dashboard dashboard, @Nullable String revision) {}

    public DashboardRoutes(Store store, Access access) throws IOException {
        shelf = new Shelf(store);
        access.honour(this::grantOf);
    }

    private Optional<Grant> grantOf(String token) {
        return shelf.openedBy(token)
                .map(any -> Grant.toRead(layer ->
                        shelf.openedBy(token).filter(now -> now.shows(layer)).isPresent()));
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(ALL, request -> request.json(shelf.list()), Need.OWNER);
        routes.post(
                ALL, request -> request.json(shelf.add(required(save(request).dashboard, "dashboard"))), Need.OWNER);
        routes.get(ONE, request -> request.json(shelf.read(id(request))), Need.OWNER);
        routes.put(ONE, this::replace, Need.OWNER);
        routes.delete(ONE, request -> shelf.delete(id(request)), Need.OWNER);
        routes.post(ONE + "/link", request -> request.json(shelf.share(id(request))), Need.OWNER);
        routes.delete(ONE + "/link", request -> request.json(shelf.revoke(id(request))), Need.OWNER);
        routes.get("/api/shared-dashboard", this::showShared, Need.NOTHING);
    }

    private void replace(Context request) throws IOException {
        Save save = save(request);
        request.json(
                shelf.replace(id(request), required(save.dashboard, "dashboard"), required(save.revision, "revision")));
    }

    private void showShared(Context request) {
        request.json(Access.tokenOf(request)
                .flatMap(shelf::openedBy)
                .orElseThrow(() -> new Refusal(404, "It was revoked, or part of it is missing. Ask for a new one.")));
    }

    private static Save save(Context request) throws IOException {
        return required(JSON.readValue(request.bodyAsBytes(), Save.class), "dashboard");
    }

    private static String id(Context request) {
        return request.pathParam("id");
    }
}
