/** Works out a first model from a sample of the user's data. */
@Internal
package io.tracklight.cli.init;

import io.tracklight.node.Internal;
