/**
 * Runs any Storm topology in this process. This is the only package that touches Storm's internal classes, so it is
 * what to check when Storm's version changes. It knows nothing of models.
 */
@Internal
package io.tracklight.cli.storm;

import io.tracklight.node.Internal;
