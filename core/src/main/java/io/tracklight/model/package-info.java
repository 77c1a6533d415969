/** Model text: places in it, diagnostics about it, and the declared keys that it is read by. */
package io.tracklight.model;
