/** What the formatters share: a receiver's {@code metadata}, the typing of values, and the handling of bytes. */
package io.tracklight.format;
