/** Reads folders and keeps state in S3, and in services that speak its protocol. */
@Internal
package io.tracklight.plugins.s3;

import io.tracklight.node.Internal;
