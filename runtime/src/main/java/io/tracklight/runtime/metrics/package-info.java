/** The figures that tasks keep, and the endpoint where Prometheus reads them. */
@Internal
package io.tracklight.runtime.metrics;

import io.tracklight.node.Internal;
