/** A checked model, ready to run: what the compiler hands to whatever drives the nodes. */
@Internal
package io.tracklight.plan;

import io.tracklight.node.Internal;
