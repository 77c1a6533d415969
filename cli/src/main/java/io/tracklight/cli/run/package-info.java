/** One run in this process, from start to summary, and all that it tells the user on the way. */
@Internal
package io.tracklight.cli.run;

import io.tracklight.node.Internal;
