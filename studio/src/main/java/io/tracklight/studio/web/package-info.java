/** The HTTP server, its errors, and the files of the pages. */
@Internal
package io.tracklight.studio.web;

import io.tracklight.node.Internal;
