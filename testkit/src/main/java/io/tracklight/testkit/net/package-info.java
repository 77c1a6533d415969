/** What tests need of a network: a way to a server that can break, and certificates. All on loopback. */
package io.tracklight.testkit.net;
