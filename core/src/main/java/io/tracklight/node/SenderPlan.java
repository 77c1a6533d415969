package io.tracklight.node;

/**
 * A checked sender.
 *
 * @param maxTasks the most tasks that can share the destination
 * @param confirms whether {@link Sender#sync} proves delivery; otherwise what is in flight can be lost
 */
public record SenderPlan(int maxTasks, boolean confirms, Sender.Factory factory) {}
