/** Formats whose records are not lines of text. */
package io.tracklight.format.binary;
