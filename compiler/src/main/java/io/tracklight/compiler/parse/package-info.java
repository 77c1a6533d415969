/** From a model's text to its nodes and their settings. Knows nothing of edges or fields. */
@Internal
package io.tracklight.compiler.parse;

import io.tracklight.node.Internal;
