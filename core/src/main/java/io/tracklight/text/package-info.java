/** Numbers and times as text: the one place where they are parsed from bytes and printed to bytes. */
@Internal
package io.tracklight.text;

import io.tracklight.node.Internal;
