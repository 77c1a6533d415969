/** WebSocket clients, which also speak to iServer's DataFlow service and to the studio's live layers. */
package io.tracklight.connector.websocket;
