/** The entry point of a packaged model. */
package io.tracklight;
