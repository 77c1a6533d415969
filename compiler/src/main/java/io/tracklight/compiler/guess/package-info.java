/** Works out a receiver's reader and fields from a sample of the user's data. */
@Internal
package io.tracklight.compiler.guess;

import io.tracklight.node.Internal;
