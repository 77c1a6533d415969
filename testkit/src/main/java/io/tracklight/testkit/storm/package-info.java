/** A real Storm cluster on this machine, for the integration tests and the benchmark. */
@Internal
package io.tracklight.testkit.storm;

import io.tracklight.node.Internal;
