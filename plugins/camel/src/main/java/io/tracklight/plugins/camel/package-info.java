/** Receives from any Apache Camel endpoint. */
@Internal
package io.tracklight.plugins.camel;

import io.tracklight.node.Internal;
