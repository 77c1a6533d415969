/** Receives and sends lines over plain TCP, as a client or as a server. */
package io.tracklight.connector.socket;
