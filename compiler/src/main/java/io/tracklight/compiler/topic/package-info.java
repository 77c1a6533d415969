/** The two ends of a topic that chains models. They are edges of the graph, so they live with the compiler. */
@Internal
package io.tracklight.compiler.topic;

import io.tracklight.node.Internal;
