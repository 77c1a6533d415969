/** Reads folders and keeps state in HDFS. */
@Internal
package io.tracklight.plugins.hdfs;

import io.tracklight.node.Internal;
