/** Database and search servers of a test's own, on loopback. */
@Internal
package io.tracklight.testkit.database;

import io.tracklight.node.Internal;
