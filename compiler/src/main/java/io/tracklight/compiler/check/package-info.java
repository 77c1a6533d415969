/** What must hold between nodes: edges, their order, and the fields where streams merge. */
@Internal
package io.tracklight.compiler.check;

import io.tracklight.node.Internal;
