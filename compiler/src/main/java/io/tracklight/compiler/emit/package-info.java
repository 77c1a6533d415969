/** Turns a plan into what Storm runs. The only part of the compiler that knows Storm. */
@Internal
package io.tracklight.compiler.emit;

import io.tracklight.node.Internal;
