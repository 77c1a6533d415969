/**
 * Tracklight as a library. Read a {@link io.tracklight.api.Model} or build one with a {@link
 * io.tracklight.api.ModelBuilder}, and give it to a {@link io.tracklight.api.TopologyCompiler}. The {@link
 * io.tracklight.api.CompiledModel} is a Storm topology of its own, or joins yours.
 */
package io.tracklight.api;
