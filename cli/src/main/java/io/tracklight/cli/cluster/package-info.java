/** Builds a topology's jar, and hands it to Nimbus. */
@Internal
package io.tracklight.cli.cluster;

import io.tracklight.node.Internal;
