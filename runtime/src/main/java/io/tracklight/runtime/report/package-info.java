/** What a worker tells a studio of its run. */
@Internal
package io.tracklight.runtime.report;

import io.tracklight.node.Internal;
