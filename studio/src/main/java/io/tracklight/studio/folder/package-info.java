/** The folder that a studio works in, and the only one whose files it opens. */
package io.tracklight.studio.folder;
