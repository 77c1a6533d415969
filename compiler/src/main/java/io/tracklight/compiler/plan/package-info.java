/** Plans each node against the fields that reach it, and settles names, paths and state for the topology. */
@Internal
package io.tracklight.compiler.plan;

import io.tracklight.node.Internal;
