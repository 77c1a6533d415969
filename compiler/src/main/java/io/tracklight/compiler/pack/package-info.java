/** Models in a jar, with the files that they read at the start, and how a worker gets its plan from there. */
@Internal
package io.tracklight.compiler.pack;

import io.tracklight.node.Internal;
