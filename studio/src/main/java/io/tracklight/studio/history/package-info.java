/** The layers' past, in one SQLite file with bounds on age and size, and the API that reads and exports it. */
@Internal
package io.tracklight.studio.history;

import io.tracklight.node.Internal;
