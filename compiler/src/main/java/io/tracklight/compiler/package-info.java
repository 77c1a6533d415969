/** The compiler's way in: model texts and options go in, and diagnostics and a plan come out. */
@Internal
package io.tracklight.compiler;

import io.tracklight.node.Internal;
