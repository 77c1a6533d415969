/** Receives datagrams. */
package io.tracklight.connector.udp;
