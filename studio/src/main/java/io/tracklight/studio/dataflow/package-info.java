/** iServer's DataFlow service, at iServer's paths, over the live layers. */
@Internal
package io.tracklight.studio.dataflow;

import io.tracklight.node.Internal;
