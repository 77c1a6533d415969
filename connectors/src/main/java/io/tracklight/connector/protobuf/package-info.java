/** Protocol Buffers, by a {@code .proto} file that is read when the model is compiled. */
@Internal
package io.tracklight.connector.protobuf;

import io.tracklight.node.Internal;
