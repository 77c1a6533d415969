/**
 * What the Editor page asks of the compiler: the declarations of the nodes, and checks and previews of a model that is
 * not saved yet. None of it contacts anything, reads the environment, or opens a file outside the studio's folder.
 */
@Internal
package io.tracklight.studio.editor;

import io.tracklight.node.Internal;
