/** Real message brokers on loopback, each for as long as a test needs it. */
package io.tracklight.testkit.broker;
