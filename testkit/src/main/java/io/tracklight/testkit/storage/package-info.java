/** What every store promises, and the servers that the remote ones are tested against. */
package io.tracklight.testkit.storage;
