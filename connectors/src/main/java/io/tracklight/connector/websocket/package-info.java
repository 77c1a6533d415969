/** WebSocket clients, which also speak to iServer's DataFlow service. */
package io.tracklight.connector.websocket;
