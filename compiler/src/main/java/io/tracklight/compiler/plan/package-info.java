/** Plans each node against the fields that reach it, and settles names, paths and state for the topology. */
package io.tracklight.compiler.plan;
