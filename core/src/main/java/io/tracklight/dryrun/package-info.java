/**
 * Runs a plan's node logic on one thread, with no Storm, no receiver opened and nothing sent. Model tests and previews
 * are built on {@link io.tracklight.dryrun.DryRun}.
 */
@Internal
package io.tracklight.dryrun;

import io.tracklight.node.Internal;
