/** The folder that a studio works in, and the only one whose files it opens. */
@Internal
package io.tracklight.studio.folder;

import io.tracklight.node.Internal;
