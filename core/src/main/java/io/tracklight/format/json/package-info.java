/** JSON records: one to a line, pretty-printed, or in an array of any length. */
@Internal
package io.tracklight.format.json;

import io.tracklight.node.Internal;
