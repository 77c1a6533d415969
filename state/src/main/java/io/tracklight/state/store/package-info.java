/** The built-in stores. */
package io.tracklight.state.store;
