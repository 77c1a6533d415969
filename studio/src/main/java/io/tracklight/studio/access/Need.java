package io.tracklight.studio.access;

import io.javalin.security.RouteRole;

/** What a route asks of its caller. */
public enum Need implements RouteRole {
    NOTHING,
    /** Reading layers; where the route has a {@code {layer}} parameter, that one. */
    READ,
    /** Sending features, notifications and a run's figures. */
    BROADCAST,
    /** Editing and running. */
    OWNER
}
