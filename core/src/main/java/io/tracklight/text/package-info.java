/** Values as text: the one place where numbers and times are parsed and printed, and text is put into a URL. */
@Internal
package io.tracklight.text;

import io.tracklight.node.Internal;
