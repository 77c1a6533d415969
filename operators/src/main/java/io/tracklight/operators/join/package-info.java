/** Adds the columns of a fixed table to records. */
@Internal
package io.tracklight.operators.join;

import io.tracklight.node.Internal;
