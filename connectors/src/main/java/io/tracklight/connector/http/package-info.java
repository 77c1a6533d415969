/** HTTP nodes, and the client set-up that every protocol on top of HTTP shares. */
package io.tracklight.connector.http;
