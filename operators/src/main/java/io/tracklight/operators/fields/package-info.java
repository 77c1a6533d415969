/** The stateless nodes that filter records by an expression, and add, change, rename and delete their fields. */
@Internal
package io.tracklight.operators.fields;

import io.tracklight.node.Internal;
