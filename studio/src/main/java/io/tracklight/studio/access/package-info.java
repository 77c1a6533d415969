/** Who may do what: tokens, and the checks of {@code Host} and {@code Origin}. */
@Internal
package io.tracklight.studio.access;

import io.tracklight.node.Internal;
