package io.tracklight.studio.web;

import io.javalin.config.RoutesConfig;

/** A feature's endpoints. Each names its {@link io.tracklight.studio.access.Need}; one that names none is the owner's. */
public interface Routes {
    void addTo(RoutesConfig routes);
}
