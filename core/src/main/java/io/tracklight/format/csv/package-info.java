/** Separated values, as RFC 4180 has them and as spreadsheets save them. */
@Internal
package io.tracklight.format.csv;

import io.tracklight.node.Internal;
