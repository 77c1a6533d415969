/** Builds a topology's jar, and hands it to Nimbus. */
package io.tracklight.cli.cluster;
