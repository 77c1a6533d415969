/** The journal: it turns a source that cannot rewind into one that can. */
package io.tracklight.state.journal;
