package io.tracklight.studio.history;

import org.jspecify.annotations.Nullable;

/**
 * Which of a layer's states are asked for. Both times are included.
 *
 * @param id null for all objects
 */
record Selection(long from, long to, @Nullable String id) {}
