/** Saved dashboards, and the links that show one to others. */
@Internal
package io.tracklight.studio.dashboards;

import io.tracklight.node.Internal;
