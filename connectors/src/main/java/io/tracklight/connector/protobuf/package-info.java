/** Protocol Buffers, by a {@code .proto} file that is read when the model is compiled. */
package io.tracklight.connector.protobuf;
